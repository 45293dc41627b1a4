import { realpathSync, statSync, type Stats } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { codeOf, LullError } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { listEntries, type FolderEntry } from '../../home/files.ts';
import { isWithin } from '../../home/paths.ts';
import { surroundingsOf, whyClutterFile, whyClutterFolder, type Surroundings } from './clutter.ts';
import { limitWholeHeap } from './heap.ts';
import { looksLikeNote, NOT_MARKDOWN, whyNotEntered, whyNotMemory } from './not-memory.ts';
import { BROKEN_LINK, IN_THE_CLOUD, isPlaceholder, troubleOf } from './note-file.ts';
import { pace } from './pace.ts';
import { byPath, fileNameOf, isAttachment, isNotePath } from './paths.ts';

const MAX_NOTES = 200_000;

export type NoteFile = { readonly path: string } & Readonly<
  Pick<Stats, 'size' | 'blocks' | 'mtimeMs' | 'ctimeMs' | 'birthtimeMs' | 'ino'>
>;

export interface Scan {
  /** Sorted by path. Every one can be read without starting a download. */
  readonly files: readonly NoteFile[];
  /** Sorted. */
  readonly canvases: readonly string[];
  /** May name a whole folder. */
  readonly skipped: readonly Skipped[];
  /** Subfolders that lie on another drive or behind a link, and so can empty without a deletion. */
  readonly mounts: readonly string[];
  readonly emptyFolders: ReadonlySet<string>;
  /** The real path of each symbolic link that was followed, to a file or a folder, by the link's own path. */
  readonly links: ReadonlyMap<string, string>;
}

/** A folder or a link that is still to be looked at. Only the chosen folder has no parent. */
interface Pending {
  readonly path: string;
  readonly parent?: Surroundings;
  readonly parentDevice?: number;
}

interface Walk {
  readonly root: string;
  readonly folders: Pending[];
  readonly pendingLinks: Pending[];
  readonly links: Map<string, string>;
  /** The real paths of the root and of every link followed. */
  readonly entered: string[];
  readonly notes: string[];
  readonly canvases: string[];
  readonly skipped: Skipped[];
  readonly mounts: string[];
  readonly emptyFolders: Set<string>;
}

/** Finds a folder's notes. It opens a few only to tell an agent's memory that would otherwise be left out. */
export async function scanFolder(root: string, work: Work, maxNotes = MAX_NOTES): Promise<Scan> {
  const walk: Walk = {
    root,
    folders: [{ path: '' }],
    pendingLinks: [],
    links: new Map(),
    entered: [root],
    notes: [],
    canvases: [],
    skipped: [],
    mounts: [],
    emptyFolders: new Set(),
  };
  const { isDue, rest } = pace(work, 'Finding notes');
  while (walk.folders.length + walk.pendingLinks.length > 0) {
    const folder = walk.folders.pop();
    if (folder) listFolder(walk, folder);
    else for (const link of walk.pendingLinks.splice(0).sort(byPath)) followLink(walk, link);
    if (walk.notes.length > maxNotes) {
      const limit = maxNotes.toLocaleString('en');
      throw new LullError(`${root} holds more than ${limit} notes. Choose a smaller folder.`);
    }
    if (isDue()) await rest(0, walk.notes.length);
  }

  limitWholeHeap(walk.notes.length);
  const found: NoteFile[] = [];
  for (const path of walk.notes) {
    try {
      const { size, blocks, mtimeMs, ctimeMs, birthtimeMs, ino } = statSync(`${root}/${path}`);
      found.push({ path, size, blocks, mtimeMs, ctimeMs, birthtimeMs, ino });
    } catch (error) {
      walk.skipped.push({ path, reason: troubleWith(path, error), kind: 'unavailable' });
    }
    if (isDue()) await rest(found.length, walk.notes.length);
  }
  const { skipped, mounts, emptyFolders, links } = walk;
  const files = withoutPlaceholders(found, walk).sort(byPath);
  return { files, canvases: walk.canvases.sort(), skipped, mounts, emptyFolders, links };
}

/** Node lists a name that is not UTF-8 with replacement characters, and then finds no file of that name. */
function troubleWith(path: string, error: unknown): string {
  const isMisnamed = codeOf(error) === 'ENOENT' && path.includes('\ufffd');
  return isMisnamed ? 'its name is not UTF-8 (rename it)' : troubleOf(error);
}

function listFolder(walk: Walk, { path: folder, parent, parentDevice }: Pending): void {
  let entries: FolderEntry[];
  let device: number;
  try {
    entries = listEntries(join(walk.root, folder));
    device = statSync(join(walk.root, folder)).dev;
  } catch (error) {
    if (folder === '') throw new LullError(`Cannot read ${walk.root}: ${troubleOf(error)}.`);
    return outOfReach(
      walk,
      folder,
      troubleWith(folder, error),
      parent && whyClutterFolder(fileNameOf(folder), [], parent),
    );
  }
  const names = entries.map(({ name }) => name);
  const reason = parent && whyClutterFolder(fileNameOf(folder), names, parent);
  if (reason !== undefined) return void walk.skipped.push({ path: folder, reason, kind: 'ignored' });
  const here = surroundingsOf(join(walk.root, folder), names, parent);
  if (folder !== '' && device !== parentDevice) walk.mounts.push(folder);
  if (names.every((name) => name === '.DS_Store')) walk.emptyFolders.add(folder);

  const prefix = folder === '' ? '' : `${folder}/`;
  for (const entry of entries) {
    const path = prefix + entry.name;
    const offloaded = /^\.(.+)\.icloud$/.exec(entry.name)?.[1];
    if (offloaded !== undefined && isNotePath(offloaded)) {
      outOfReach(walk, prefix + offloaded, IN_THE_CLOUD, whyClutterFile(offloaded, here));
    } else if (entry.isSymbolicLink()) walk.pendingLinks.push({ path, parent: here });
    else admit(walk, { path, parent: here, parentDevice: device }, entry);
  }
}

/** What would be left out anyway is not waited for, and keeps no copy in the index. */
function outOfReach(walk: Walk, path: string, trouble: string, clutter: string | undefined): void {
  walk.skipped.push({
    path,
    reason: clutter ?? trouble,
    kind: clutter === undefined ? 'unavailable' : 'ignored',
  });
}

/** Queues a folder or notes down a file, and says whether it did. */
function admit(walk: Walk, pending: Pending, entry: Omit<FolderEntry, 'name'>): boolean {
  const { path, parent } = pending;
  const isFolder = entry.isDirectory();
  if (!isFolder && !isNotePath(path)) {
    noteOtherFile(walk, pending);
    return false;
  }
  const reason = isFolder
    ? whyNotEntered(fileNameOf(path))
    : (whyNotMemory(path) ??
      (parent && whyClutterFile(fileNameOf(path), parent)) ??
      (entry.isFile() ? undefined : 'not an ordinary file'));
  if (reason !== undefined) walk.skipped.push({ path, reason, kind: 'ignored' });
  else if (isFolder) walk.folders.push(pending);
  else walk.notes.push(path);
  return reason === undefined;
}

function noteOtherFile(walk: Walk, { path, parent }: Pending): void {
  const isCanvas = /\.canvas$/i.test(path);
  if (!isCanvas && !looksLikeNote(path)) return;
  if (whyNotMemory(path) ?? (parent && whyClutterFile(fileNameOf(path), parent))) return;
  if (isCanvas) walk.canvases.push(path);
  else walk.skipped.push({ path, reason: NOT_MARKDOWN, kind: 'ignored' });
}

function followLink(walk: Walk, link: Pending): void {
  const { path } = link;
  let target: string;
  let stats: Stats;
  try {
    target = realpathSync(join(walk.root, path));
    stats = statSync(target);
  } catch {
    // It may have led to a note, or to a folder of them.
    if (!fileNameOf(path).startsWith('.') && !isAttachment(path)) {
      walk.skipped.push({ path, reason: BROKEN_LINK, kind: 'unavailable' });
    }
    return;
  }
  if (!stats.isDirectory() && !isNotePath(path)) return;
  if (walk.entered.some((place) => isWithin(target, place) || isReachedFrom(place, target))) {
    walk.skipped.push({ path, reason: 'a link to something that is read already', kind: 'ignored' });
  } else if (admit(walk, link, stats)) {
    walk.links.set(path, target);
    if (stats.isDirectory()) walk.entered.push(target);
  }
}

/** Whether walking `place` comes to `target`. It does not come to git-annex's hidden store, for one. */
function isReachedFrom(place: string, target: string): boolean {
  return isWithin(place, target) && !relative(place, target).split(sep).some(whyNotEntered);
}

function withoutPlaceholders(files: NoteFile[], walk: Walk): NoteFile[] {
  // Some of Linux's network and FUSE file systems report no blocks for any file.
  if (process.platform === 'linux' && files.every(({ blocks }) => blocks === 0)) return files;
  for (const { path } of files.filter(isPlaceholder)) {
    walk.skipped.push({ path, reason: IN_THE_CLOUD, kind: 'unavailable' });
  }
  return files.filter((file) => !isPlaceholder(file));
}
