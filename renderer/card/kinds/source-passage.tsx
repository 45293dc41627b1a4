import type { ReactElement } from 'react';
import type { QuotedNote } from '../../../app/contract/fragment.ts';
import { NoteLink } from '../../kit/links.tsx';
import { MarkedText } from '../marked-text.tsx';

/** A passage under its note's title, for a card that rests on several. */
export function SourcePassage({ note }: { readonly note: QuotedNote }): ReactElement {
  return (
    <figure>
      <figcaption>
        <NoteLink note={note} />
      </figcaption>
      <blockquote className="prose" dir="auto">
        <MarkedText {...note.quote} />
      </blockquote>
    </figure>
  );
}
