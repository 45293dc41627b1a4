import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { projectName } from '../../contract/folder-names.ts';
import { listEntries, type FolderEntry } from '../../home/files.ts';
import { isNotePath } from '../files/paths.ts';
import { peek } from './vault.ts';

export const OBSIDIAN_FOLDER = '.obsidian';
export const DENDRON_CONFIG = 'dendron.yml';
export const LOGSEQ_CONFIG = 'logseq/config.edn';

const MARKERS = [OBSIDIAN_FOLDER, LOGSEQ_CONFIG, DENDRON_CONFIG];
/** A folder of downloads or data may have any number. */
const MAX_SUBFOLDERS = 100;

/** Whether a note app keeps its settings in a folder. Foam keeps some in the home folder too. */
export function isVaultTop(folder: string): boolean {
  return (
    MARKERS.some((marker) => existsSync(join(folder, marker))) || (folder !== homedir() && isFoamTop(folder))
  );
}

export function isFoamTop(folder: string): boolean {
  return (
    ['.foam', '.vscode/foam.json'].some((marker) => existsSync(join(folder, marker))) ||
    ['settings', 'extensions'].some((name) =>
      peek(join(folder, '.vscode', `${name}.json`)).includes('"foam.'),
    )
  );
}

/** Whether a folder is an agent's memory, going by its own notes, or with none by those of its subfolders. */
export function isMemoryTop(folder: string): boolean {
  const own = notesIn(folder);
  const below = (own.length > 0 ? ['memory'] : subfoldersOf(folder)).flatMap((name) =>
    notesIn(join(folder, name)).map((note) => `${name}/${note}`),
  );
  // A repository with a README is not the memory that it keeps in a subfolder.
  const paths = own.length === 0 || own.includes('MEMORY.md') ? [...own, ...below] : own;
  return paths.length > 0 && agentMemoryOf(folder, paths) !== undefined;
}

/** The names of the notes directly in a folder. */
export function notesIn(folder: string): string[] {
  return visibleIn(folder).flatMap((entry) => (entry.isFile() && isNotePath(entry.name) ? entry.name : []));
}

/** The names of the first of them. */
export function subfoldersOf(folder: string): string[] {
  return visibleIn(folder)
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .slice(0, MAX_SUBFOLDERS);
}

function visibleIn(folder: string): FolderEntry[] {
  try {
    return listEntries(folder).filter(({ name }) => !name.startsWith('.'));
  } catch {
    return [];
  }
}

/** Agent memory and exports have no settings file, so this many notes are opened to tell them by their text. */
const SAMPLE_NOTES = 12;

export function samplesOf(root: string, paths: readonly string[]): string[] {
  const step = Math.ceil(paths.length / SAMPLE_NOTES);
  return paths.filter((_, at) => at % step === 0).map((path) => peek(join(root, path)));
}

/** Which agent's memory a folder is, if any, given the paths of its notes. */
export function agentMemoryOf(
  root: string,
  paths: readonly string[],
): 'openclaw' | 'claude-memory' | 'basic-memory' | undefined {
  const has = (path: string): boolean => paths.includes(path);
  const hasLogs = has('MEMORY.md') && paths.some((path) => /^memory\/\d{4}-\d\d-\d\d/.test(path));
  if (hasLogs || (has('SOUL.md') && ['AGENTS.md', 'IDENTITY.md', 'MEMORY.md'].some(has))) return 'openclaw';

  if (projectName(root) !== undefined) return 'claude-memory';

  const texts = samplesOf(root, paths);
  const frontmatters = texts.map((text) => /^---\r?\n[^]{0,2000}?\n---/.exec(text)?.[0] ?? '');
  if (has('MEMORY.md') && (basename(root) === 'memory' || frontmatters.some(isTopic))) return 'claude-memory';

  const hasRelations = texts.some((text) => /^- (?:[a-z_]+ \[\[|\[[a-z]{2,}\] )/m.test(text));
  return hasRelations && frontmatters.filter(isEntity).length * 2 >= texts.length
    ? 'basic-memory'
    : undefined;
}

function isTopic(frontmatter: string): boolean {
  return (
    /^name:/m.test(frontmatter) && /^ *type: *["']?(?:user|feedback|project|reference)\b/m.test(frontmatter)
  );
}

/** A web site's pages have permalinks too, but theirs start with a slash. */
function isEntity(frontmatter: string): boolean {
  return /^permalink: *[^\s/]/m.test(frontmatter) && /^type:/m.test(frontmatter);
}
