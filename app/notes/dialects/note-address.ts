import { realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { Dialect } from '../../contract/graph.ts';
import { isWithin, resolveFolder } from '../../home/paths.ts';
import { loadNote, noteFile, troubleOf } from '../files/note-file.ts';
import { isNotePath } from '../files/paths.ts';
import { obsidianVaults } from '../find-folders.ts';
import { parseNote } from '../parse/parse-note.ts';
import { logseqConfig } from './logseq-config.ts';
import { logseqRules } from './logseq.ts';
import { LOGSEQ_CONFIG } from './vault-signs.ts';
import { findVault } from './vault.ts';

/** Logseq OG comes first: where both are installed, the other is the version that keeps notes in a database. */
const LOGSEQ_SCHEMES = ['logseq-og', 'logseq'];

/** Where to open a note: addresses for its own apps, best first, and its file. Refuses all but a note of the folder. */
export function noteAddress(root: string, path: string, dialect: Dialect): { file: string; urls: string[] } {
  const file = noteFile(root, path);
  assertNote(file, path);
  if (dialect === 'obsidian')
    return { file, urls: [`obsidian://open?path=${encodeURIComponent(asObsidianKnows(file))}`] };
  const graph = dialect === 'logseq' ? findVault(root, LOGSEQ_CONFIG) : undefined;
  if (!graph) return { file, urls: [] };
  const rules = logseqRules(logseqConfig(graph.top), graph);
  const { title } = rules.describe(path, parseNote(loadNote(root, path).text, rules.syntax));
  const page = `graph/${encodeURIComponent(basename(graph.top))}?page=${encodeURIComponent(title)}`;
  return { file, urls: LOGSEQ_SCHEMES.map((scheme) => `${scheme}://${page}`) };
}

/** Lull knows a folder by its real path. Obsidian compares with the path that a vault was opened by, links and all. */
function asObsidianKnows(file: string): string {
  const [innermost] = obsidianVaults()
    .map(({ path }) => ({ path, real: resolveFolder(path) }))
    .filter(({ real }) => isWithin(real, file))
    .sort((a, b) => b.real.length - a.real.length);
  return innermost ? join(innermost.path, relative(innermost.real, file)) : file;
}

/** The system opens what a link leads to, which must not be a program that is merely named like a note. */
function assertNote(file: string, path: string): void {
  try {
    if (statSync(file).isFile() && isNotePath(realpathSync(file))) return;
  } catch (error) {
    throw new LullError(`Cannot open ${path}: ${troubleOf(error)}.`);
  }
  throw new LullError(`${path} is not a note.`);
}
