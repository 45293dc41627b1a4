import type { ReactElement, ReactNode } from 'react';
import type { NoteRef } from '../../app/contract/fragment.ts';
import { ask } from '../client/ask.ts';
import { sayProblem } from './messages.tsx';
import { goTo, type Route } from './navigation.ts';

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

interface PageLinkProps {
  readonly to: Route['page'];
  readonly isCurrent: boolean;
  readonly children: ReactNode;
}

export function PageLink({ to, isCurrent, children }: PageLinkProps): ReactElement {
  return (
    <button type="button" className="page-link" aria-current={isCurrent && 'page'} onClick={() => goTo(to)}>
      {children}
    </button>
  );
}
