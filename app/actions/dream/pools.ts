import memoize from 'memoize';
import { createHash } from 'node:crypto';
import type { Pair } from '../../contract/resonance.ts';
import type { Work } from '../../contract/work.ts';
import type { Floor } from '../../floor/index/floor.ts';
import { joinCorpora, joinEmbeddings } from '../../floor/index/join.ts';
import { resolveFolder } from '../../home/paths.ts';
import type { StoredPair } from '../../journal/cards/pairs.ts';
import type { FolderIdentity } from '../../journal/cards/resonances.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { openFloor } from './kept-floor.ts';

/** Folders that are dreamt over as one, so that a pair may have a note in each. Most pools are a single folder. */
export interface Pool {
  readonly folders: readonly OpenFolder[];
  readonly floor: (work: Work) => Floor;
  readonly version: () => string;
  /** What the floor calls a note of one of its folders. Null for a note of any other. */
  readonly pathOf: (folderId: number, path: string) => string | null;
  /** What a pair of the floor's is stored under: the folder of its first note. */
  readonly identityOf: (pair: Pair) => FolderIdentity;
}

const prepared = new WeakMap<OpenFolder, Floor>();

/** It is opened only when needed, and once for each reading. */
export function floorOf(folder: OpenFolder, work: Work): Floor {
  const floor =
    prepared.get(folder) ??
    openFloor(folder.corpus, folder.reading.cacheFiles?.floor, folder.embeddings(), work);
  prepared.set(folder, floor);
  return floor;
}

const known = new WeakMap<readonly OpenFolder[], Pool[]>();

/** Claude Code's memories are one pool, with the folders that the user has joined. Any other folder stays apart. */
export function poolsOf({ settings }: Context, folders: readonly OpenFolder[]): Pool[] {
  const joined = settings.joinFolders.map(resolveFolder);
  const keyOf = ({ root, corpus }: OpenFolder): string | null =>
    corpus.graph.dialect === 'claude-memory' || joined.includes(root) ? null : root;
  const pools =
    known.get(folders) ??
    [...Map.groupBy(folders, keyOf).values()].map((members) =>
      members[0] && members.length === 1 ? poolOfOne(members[0]) : poolOfSeveral(members),
    );
  known.set(folders, pools);
  return pools;
}

function poolOfOne(folder: OpenFolder): Pool {
  return {
    folders: [folder],
    floor: (work) => floorOf(folder, work),
    version: folder.version,
    pathOf: (folderId, path) => (folderId === folder.id ? path : null),
    identityOf: () => folder,
  };
}

function poolOfSeveral(folders: readonly OpenFolder[]): Pool {
  const byId = new Map(folders.map((folder) => [folder.id, folder]));
  function locate(joinedPath: string): { folder: OpenFolder; path: string } {
    const folder = byId.get(Number.parseInt(joinedPath));
    if (!folder) throw new Error('A note of the floor is in none of its folders.');
    return { folder, path: joinedPath.slice(prefixOf(folder.id).length) };
  }
  function noteId(joinedPath: string): number {
    const { folder, path } = locate(joinedPath);
    return folder.noteId(path);
  }
  const version = memoize(() =>
    createHash('sha1')
      .update(folders.map((folder) => folder.version()).join())
      .digest('base64url'),
  );
  let floor: Floor | undefined;
  return {
    folders,
    version,
    floor(work) {
      if (floor) return floor;
      const parts = folders.map(({ id, corpus, embeddings }) => ({
        prefix: prefixOf(id),
        corpus,
        embeddings: embeddings(),
      }));
      const file = folders[0]?.reading.cacheFiles?.joinedFloor;
      return (floor = openFloor(joinCorpora(parts), file, joinEmbeddings(parts), work));
    },
    pathOf: (folderId, path) => (byId.has(folderId) ? prefixOf(folderId) + path : null),
    identityOf: ({ from }) => ({ id: locate(from).folder.id, version, noteId }),
  };
}

function prefixOf(folderId: number): string {
  return `${folderId}:`;
}

export function folderIdsOf({ folders }: Pool): number[] {
  return folders.map(({ id }) => id);
}

/** Stored pairs in the paths of the pool's floor. One with a note outside the pool is left out. */
export function pairsIn<Stored extends StoredPair>(pool: Pool, pairs: readonly Stored[]): Stored[] {
  return pairs.flatMap((pair) => {
    const [from, to] = [pool.pathOf(pair.fromFolder, pair.from), pool.pathOf(pair.toFolder, pair.to)];
    return from === null || to === null ? [] : { ...pair, from, to };
  });
}

/** The ids of the folders that share a pool. */
export function joinedIds(pools: readonly Pool[]): number[] {
  return pools.filter(({ folders }) => folders.length > 1).flatMap(folderIdsOf);
}
