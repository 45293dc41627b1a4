import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import type { Context } from '../context.ts';
import { withFolders } from './folders.ts';
import { asOpenFolder, conditionsOf, type OpenFolder } from './open-folder.ts';

interface Place {
  readonly folder: string;
  readonly path: string;
}

/**
 * `withFolders` for a look at a few notes, which takes no longer in a large folder. It goes by this process's last
 * reading, and checks every note that the result rests on against its file. If anything has changed, the result
 * is dropped and the folders are read after all. So `look` may run twice, and must change no file.
 * `namedIn` gives any further notes that a result shows.
 */
export function lookAtNotes<T>(
  context: Context,
  places: readonly Place[],
  work: Work,
  look: (folders: readonly OpenFolder[], problems: readonly string[]) => T,
  namedIn: (result: T) => readonly Place[] = () => [],
): Promise<T> {
  const folders = context.folders.flatMap((root) => {
    const last = context.lastReads?.get(root);
    return last?.conditions === conditionsOf(context, root) ? asOpenFolder(context, last) : [];
  });
  const pathsIn = (root: string, notes: readonly Place[]): string[] =>
    notes.flatMap(({ folder, path }) => (folder === root ? path : []));
  const holdsForPlaces = ({ root, reading }: OpenFolder): boolean => {
    const paths = pathsIn(root, places);
    // This consults the notes that they link to, whose exclusion would withhold a passage.
    paths.forEach(reading.passagesAt);
    return reading.stillHolds(paths);
  };
  try {
    if (folders.length === context.folders.length && folders.every(holdsForPlaces)) {
      const result = look(folders, []);
      const named = namedIn(result);
      if (folders.every(({ root, reading }) => reading.stillHolds(pathsIn(root, named))))
        return Promise.resolve(result);
    }
  } catch (error) {
    // Only today's files are grounds for a refusal.
    if (!(error instanceof LullError)) throw error;
  }
  return withFolders(context, work, look);
}
