import type { ReactElement } from 'react';
import { ageInWords } from '../../../app/contract/answer-wording.ts';
import {
  endsOf,
  type PassageTimes,
  type QuotedNote,
  type ResonanceFragment,
} from '../../../app/contract/fragment.ts';
import { NoteLink } from '../../kit/links.tsx';
import { dayOf } from '../../kit/wording.ts';
import { isLong, MarkedText } from '../marked-text.tsx';
import './answer.css';

interface WritingProps {
  readonly fragment: ResonanceFragment;
  readonly times: PassageTimes;
}

/** The face of a pair that starts from the user's writing: their passage, and the one that it meets. */
export function Writing({ fragment, times }: WritingProps): ReactElement {
  const [from, to] = endsOf(fragment);
  const day = dayOf(times.fromMs);
  return (
    <>
      <div className="spread writing" data-long={isLong('text', from.quote.text, to.quote.text)}>
        <Side label={`You wrote ${/^\d/.test(day) ? `on ${day}` : day}`} note={from} />
        <Side label={`It meets this, ${ageInWords(times)}`} note={to} />
      </div>
      <p className="why">{fragment.why}</p>
    </>
  );
}

function Side({ label, note }: { readonly label: string; readonly note: QuotedNote }): ReactElement {
  return (
    <figure>
      <figcaption>
        <p className="label">{label}</p>
        <h2>
          <NoteLink note={note} />
        </h2>
      </figcaption>
      <blockquote className="prose" dir="auto">
        <MarkedText {...note.quote} />
      </blockquote>
    </figure>
  );
}
