import { LullError } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { recognise, type Recognised } from '../dialects/recognise.ts';
import { vaultExclusions } from '../dialects/vault-exclusions.ts';
import { settingsReader } from '../dialects/vault.ts';
import { conflictCopiesAmong } from '../files/conflict-copies.ts';
import { backupsAmong, CONFLICT_COPY } from '../files/not-memory.ts';
import { folderOf } from '../files/paths.ts';
import { scanFolder, type NoteFile, type Scan } from '../files/scan.ts';
import type { Store } from './store.ts';

/** What is to be read, and by which rules. */
interface Survey extends Pick<Recognised, 'rules'>, Pick<Scan, 'links' | 'canvases'> {
  /** Whether the settings of a vault that it lies in exclude a note. */
  readonly excludes: (path: string) => boolean;
  readonly files: ReadonlyMap<string, NoteFile>;
  readonly skipped: readonly Skipped[];
}

/** Looks over a folder. `indexed`, the paths read before, tell a missing drive from a folder that is empty. */
export async function surveyFolder(
  root: string,
  indexed: readonly string[],
  store: Store,
  work: Work,
): Promise<Survey> {
  const scan = await scanFolder(root, work);
  const skipped = [...scan.skipped, ...emptiedMounts(scan, store)];
  const paths = scan.files.map(({ path }) => path);
  const kept = indexed.filter(unavailableIn(skipped));
  const isEmpty = paths.length + kept.length === 0 && !indexed.some(skippedAs('ignored', skipped));
  if (indexed.length > 0 && isEmpty) {
    throw new LullError(`${root} is empty, though it held notes before. Is its drive connected?`);
  }

  const excludes = vaultExclusions(root, scan.links, [...paths, ...kept]);
  const settings = settingsReader(store, (trouble) => skipped.push(trouble));
  const { rules, ignores } = recognise(root, [...paths, ...kept], settings);
  const backups = backupsAmong(paths);
  const copies = conflictCopiesAmong([...paths, ...kept]);
  const whyCopy = (path: string): string | undefined =>
    backups.has(path) ? 'a backup' : copies.has(path) ? CONFLICT_COPY : undefined;
  const files = new Map<string, NoteFile>();
  for (const file of scan.files) {
    const reason = whyCopy(file.path) ?? ignores(file.path);
    if (reason === undefined) files.set(file.path, file);
    else skipped.push({ path: file.path, reason, kind: 'ignored' });
  }
  return { rules, excludes, files, skipped, links: scan.links, canvases: scan.canvases };
}

/** Whether a path was skipped as unavailable, or lies in a folder that was. */
export function unavailableIn(skipped: readonly Skipped[]): (path: string) => boolean {
  return skippedAs('unavailable', skipped);
}

function skippedAs(kind: Skipped['kind'], skipped: readonly Skipped[]): (path: string) => boolean {
  const places = new Set(skipped.filter((each) => each.kind === kind).map(({ path }) => path));
  const test = (path: string): boolean =>
    path !== '' && (places.has(path) || test(folderOf(path).slice(0, -1)));
  return places.size === 0 ? () => false : test;
}

/** Subfolders that were another drive and held notes, and that are now there but empty. */
function emptiedMounts({ files, mounts, emptyFolders }: Scan, store: Store): Skipped[] {
  const before = store.recall('mounts')?.split('\0').filter(Boolean) ?? [];
  const emptied = before.filter((path) => emptyFolders.has(path));
  const filled = mounts.filter((mount) => files.some(({ path }) => path.startsWith(`${mount}/`)));
  store.remember('mounts', [...emptied, ...filled].join('\0'));
  const reason = 'empty, as if its drive were not connected';
  return emptied.map((path) => ({ path, reason, kind: 'unavailable' }));
}
