import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import type { NoteLine, OpenedPage } from '../../contract/note-page.ts';
import type { Work } from '../../contract/work.ts';
import { placeOfNote } from '../../journal/notes/notes.ts';
import type { Context } from '../context.ts';
import { lookAtNotes } from './look.ts';
import type { OpenFolder } from './open-folder.ts';

/** Lays notes out for reading, as they are now. A passage about a note that has just been excluded is withheld. */
export function readPages(
  context: Context,
  { places }: Input<'readPages'>,
  work: Work,
): Promise<OpenedPage[]> {
  const roots = context.folders.filter((root) => places.some(({ folder }) => folder === root));
  return lookAtNotes({ ...context, folders: roots }, places, work, (folders, problems) =>
    places.map((place) => {
      const folder = folders.find(({ root }) => root === place.folder);
      if (folder) return openPage(context, folder, place);
      return { note: null, refusal: problems.join(' ') || 'This note is not in one of your folders.' };
    }),
  );
}

function openPage({ journal }: Context, { reading, noteId }: OpenFolder, place: NoteLine): OpenedPage {
  const known = place.id === undefined ? null : placeOfNote(journal, place.id);
  const path = known?.path ?? place.path;
  const title = reading.titleOf(path);
  // Another note may have taken the path of one that was deleted.
  if (title === undefined || (known && known.state !== 'present' && known.state !== 'unavailable'))
    return { note: null, refusal: 'This note is gone, or left out.' };

  const note = { id: noteId(path), path, title };
  try {
    return { note, page: reading.pageOf(path, place.line) };
  } catch (error) {
    if (!(error instanceof LullError)) throw error;
    return { note, refusal: error.message };
  }
}
