import { LullError } from '../contract/errors.ts';
import { placeOfNote, type NotePlace } from '../journal/notes.ts';
import type { Context } from './context.ts';

/** Where a note is, provided that it lies in one of the folders in view. */
export function locateNote({ journal, folders }: Context, noteId: number): NotePlace {
  const place = placeOfNote(journal, noteId);
  if (!place || !folders.includes(place.root))
    throw new LullError('That note is not in one of your folders.');
  if (place.state === 'gone') throw new LullError(`${place.path} has been deleted.`);
  if (place.state === 'excluded') throw new LullError(`${place.path} is excluded.`);
  return place;
}
