import type { ReactElement } from 'react';
import type { NoteRef } from '../../app/contract/fragment.ts';
import { ask } from '../client/ask.ts';
import { sayProblem } from './messages.ts';

export function openNote(note: NoteRef): void {
  ask('openNote', { noteId: note.id }).catch(sayProblem);
}

/** A note's title, which opens the note in its own app. */
export function NoteLink({ note }: { readonly note: NoteRef }): ReactElement {
  return (
    <button type="button" className="note-link" title={`Open ${note.path}`} onClick={() => openNote(note)}>
      <span dir="auto">{note.title}</span>
    </button>
  );
}
