import { globSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Note, Passage } from '../contract/graph.ts';
import { claudeHome, isProjectsFolder } from '../home/chosen-folders.ts';
import { withSlashes } from '../home/paths.ts';
import { claudeMemoryRules } from './dialects/agent-memory.ts';
import { sourceAt } from './edit/source.ts';
import { matchingTags, pathExclusion, type Exclusions } from './exclusion.ts';
import { parseNote } from './parse/parse-note.ts';

/** The file of Claude Code's own folder that it loads in every project, beside those in `rules/`. */
export const INSTRUCTIONS = 'CLAUDE.md';

/** The folder of the Claude Code that keeps this memory. */
export function claudeHomeOf(memory: string): string {
  const projects = dirname(dirname(memory));
  return isProjectsFolder(projects) ? dirname(projects) : claudeHome();
}

/** The user's global instructions, as they are now. They are left out by the same exclusions as notes. */
export function readInstructions(home: string, exclude: Exclusions): { note: Note; passages: Passage[] }[] {
  const [exclusionOf, excludedTags] = [pathExclusion(home, exclude), matchingTags(exclude.tags)];
  const rules = globSync('rules/**/*.md', { cwd: home }).map(withSlashes).sort();
  return [INSTRUCTIONS, ...rules].flatMap((path) => {
    const source = exclusionOf(path) ? null : sourceAt(home, path);
    if (!source?.hash) return [];
    const { passages, properties, optOut, tags, maskedTags } = parseNote(
      source.text,
      claudeMemoryRules.syntax,
    );
    // A rule with `paths` holds only for those files.
    if (
      optOut ||
      excludedTags([...tags, ...maskedTags]).length > 0 ||
      properties.some(({ key }) => key === 'paths')
    )
      return [];
    return {
      note: { path, title: path, names: [], role: 'index', writtenMs: 0, contentHash: source.hash },
      passages: passages
        // What a link leads to is not known here, and may be excluded.
        .filter(({ spans }) => spans.every(({ kind }) => kind !== 'name' && kind !== 'path'))
        .map(({ text, line, role }) => ({ text, line, role, references: [], writtenMs: null })),
    };
  });
}
