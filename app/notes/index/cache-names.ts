import { join } from 'node:path';
import { digest } from '../files/note-file.ts';
import { discardArrays } from './array-file.ts';
import { discardCache } from './cache-file.ts';

/** The files in which what is derived from one folder is kept. All but `joinedFloor` start with the name of `index`. */
export interface CacheFiles {
  readonly index: string;
  /** Apart, so that vectors, which take minutes to make, outlast an index that is rebuilt. */
  readonly vectors: string;
  readonly links: string;
  readonly floor: string;
  /** The floor of the folders that are dreamt over as one, which this one may be among. */
  readonly joinedFloor: string;
}

export function cacheFilesOf(indexFolder: string, root: string): CacheFiles {
  const index = join(indexFolder, `${digest(root)}.sqlite`);
  return {
    index,
    vectors: `${index}-vectors`,
    links: `${index}-links`,
    floor: `${index}-floor`,
    joinedFloor: join(indexFolder, 'joined-floor'),
  };
}

/** A floor holds its words as hashes, which can be guessed, and is brought up to date only when it is used. */
export function discardFloors({ floor, joinedFloor }: CacheFiles): void {
  for (const file of [floor, joinedFloor]) discardArrays(file);
}

export function discardIndex(indexFolder: string, root: string): void {
  const files = cacheFilesOf(indexFolder, root);
  for (const file of [files.index, files.vectors]) discardCache(file);
  discardArrays(files.links);
  discardFloors(files);
}
