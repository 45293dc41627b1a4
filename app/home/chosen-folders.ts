import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import memoize from 'memoize';
import { codeOf } from '../contract/errors.ts';
import { projectName } from '../contract/folder-names.ts';
import type { Settings } from '../contract/settings.ts';
import { expandPath, isWithin, resolveFolder } from './paths.ts';

export function claudeHome(): string {
  return process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), '.claude');
}

/** Whether this is where Claude Code keeps a folder for each project. Choosing it chooses the memory of each. */
export function isProjectsFolder(folder: string): boolean {
  return (
    (basename(folder) === 'projects' && basename(dirname(folder)).startsWith('.claude')) ||
    resolveFolder(folder) === resolveFolder(join(claudeHome(), 'projects'))
  );
}

/** The real paths of the projects' memories. One that cannot be listed is among them: reading it will say why. */
export function projectMemoriesIn(projects: string): string[] {
  const names = namesIn(projects);
  if (names === null) return [projects];
  return names
    .sort()
    .map((project) => join(projects, project, 'memory'))
    .filter((memory) => namesIn(memory)?.some((name) => name.endsWith('.md')) ?? true)
    .map(resolveFolder);
}

/** None where there is no folder, and null where it cannot be listed. */
function namesIn(folder: string): string[] | null {
  try {
    return readdirSync(folder);
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '') ? [] : null;
  }
}

/** Whether an entry of `excludeProjects`, which is a name or a path, means this memory. */
export function namesProject(entry: string, memory: string): boolean {
  if (isAbsolute(expandPath(entry))) return isWithin(resolveFolder(entry), memory);
  return [projectName(memory), basename(dirname(memory))].some(
    (name) => name?.toLowerCase() === entry.toLowerCase(),
  );
}

export function isLeftOut({ excludeProjects }: Settings, memory: string): boolean {
  return excludeProjects.some((entry) => namesProject(entry, memory));
}

/** The real paths of the folders that `given` stands for at this moment. */
export function foldersMeant(settings: Settings, given: readonly string[]): string[] {
  const folders = given.flatMap((path) =>
    isProjectsFolder(expandPath(path))
      ? projectMemoriesIn(resolveFolder(path)).filter((memory) => !isLeftOut(settings, memory))
      : resolveFolder(path),
  );
  return [...new Set(folders)];
}

/** Those that the settings stand for. They are looked up once for each reading of the settings. */
export const chosenFolders = memoize(
  (settings: Settings): readonly string[] => foldersMeant(settings, settings.notes),
  { cache: new WeakMap() },
);
