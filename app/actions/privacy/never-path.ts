import { relative, resolve } from 'node:path';
import type { NeverEntry } from '../../contract/calls/review.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { realPathOf, withSlashes } from '../../home/paths.ts';
import { findTyped, fold, withoutExtension } from '../../notes/files/paths.ts';
import type { Context } from '../context.ts';
import { refresh, refuse, withFolders } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { addNever, subfolderOf } from './never.ts';

/** The ways to read a typed path within a folder: from its top, from the working folder, or whole. */
export function pathsMeantBy(typed: string, root: string): string[] {
  const whole = resolve(typed);
  return [relative(root, resolve(root, typed)), relative(root, whole), relative(root, realPathOf(whole))].map(
    withSlashes,
  );
}

/** The note that a typed path names or, if it names a subfolder, that and one of its notes. */
function findIn(
  { root, corpus }: OpenFolder,
  typed: string,
): { note: string; subfolder: string | null } | undefined {
  const { notes, skipped } = corpus.graph;
  const paths = [...notes, ...skipped].map(({ path }) => path);
  for (const wanted of pathsMeantBy(typed, root)) {
    const note = findTyped(paths, [wanted], (path) => path);
    if (note !== undefined && note !== withoutExtension(note)) return { note, subfolder: null };
    const inside = paths.find((path) => fold(`${path}/`).startsWith(fold(`${wanted}/`)));
    if (inside !== undefined)
      return { note: inside, subfolder: inside.split('/', wanted.split('/').length).join('/') };
    const named = paths.find((path) => fold(withoutExtension(path)) === fold(wanted));
    if (named !== undefined) return { note: named, subfolder: null };
  }
  return undefined;
}

/** "Never" for a note or a subfolder that is given by its path. `wholeFolder` takes the subfolder that a note lies in. */
export async function neverPath(
  context: Context,
  typed: string,
  wholeFolder: boolean,
  work: Work,
): Promise<NeverEntry> {
  const entry = await withFolders(context, work, (folders, problems) => {
    if (folders.length === 0) refuse(problems);
    const matches = folders.flatMap((folder) => {
      const found = findIn(folder, typed);
      return found ? { ...found, folder } : [];
    });
    const [match, other] = matches;
    if (!match)
      throw new LullError(`There is no note or subfolder ${typed} in ${context.folders.join(' or ')}.`);
    if (other) throw new LullError(`${typed} is in ${matches.length} of your folders. Give its full path.`);
    const { folder, note, subfolder } = match;
    return addNever(context, {
      folder: folder.root,
      subfolder: subfolder ?? (wholeFolder ? subfolderOf(note) : null),
      note,
      fingerprint: folder.reading.fingerprint(note),
    });
  });
  return refresh(context, work, () => entry);
}
