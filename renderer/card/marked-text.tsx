import type { ReactElement, ReactNode } from 'react';
import { PASSAGE_GONE, type Quote } from '../../app/contract/resonance.ts';
import { widthInLetters } from '../kit/wording.ts';

/** A quote with the shared words marked, or a note that its passage is gone. */
export function MarkedText({ text, marks, gone }: Omit<Quote, 'line'>): ReactElement {
  if (gone) return <em className="soft">{PASSAGE_GONE}</em>;
  const parts: ReactNode[] = [];
  let shownUpTo = 0;
  for (const [start, end] of marks) {
    parts.push(text.slice(shownUpTo, start), <mark key={start}>{text.slice(start, end)}</mark>);
    shownUpTo = end;
  }
  return <>{[...parts, text.slice(shownUpTo)]}</>;
}

/** Past these lengths, in letters, text is set a size smaller so that the card still fits the window. */
const LONG = { title: 28, text: 260 };

/** The value of a `data-long` attribute. */
export function isLong(what: keyof typeof LONG, ...texts: string[]): true | undefined {
  return texts.some((text) => widthInLetters(text) > LONG[what]) || undefined;
}
