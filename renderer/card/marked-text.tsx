import type { ReactElement, ReactNode } from 'react';
import { formulasIn } from '../../app/contract/formulas.ts';
import { ellipsesOf, PASSAGE_GONE, type Quote } from '../../app/contract/resonance.ts';
import { WithFormulas } from '../kit/formula.tsx';
import { widthInLetters } from '../kit/wording.ts';

/** A quote with the shared words marked and its formulas typeset, or a note that its passage is gone. */
export function MarkedText({ text, marks, gone, ...cuts }: Omit<Quote, 'line'>): ReactElement {
  if (gone) return <em className="soft">{PASSAGE_GONE}</em>;
  const formulas = formulasIn(text);
  const splitsFormula = (edge: number): boolean =>
    formulas.some(({ start, end }) => start < edge && edge < end);
  const stretch = (start: number, end?: number): ReactElement => (
    <WithFormulas key={`from ${start}`} text={text.slice(start, end)} />
  );
  const [before, after] = ellipsesOf(cuts);
  const parts: ReactNode[] = [before];
  let shownUpTo = 0;
  for (const [start, end] of marks.filter((edges) => !edges.some(splitsFormula))) {
    parts.push(stretch(shownUpTo, start), <mark key={start}>{stretch(start, end)}</mark>);
    shownUpTo = end;
  }
  return <>{[...parts, stretch(shownUpTo), after]}</>;
}

/** Past these lengths, in letters, text is set a size smaller so that the card still fits the window. */
const LONG = { title: 28, text: 260 };

/** The value of a `data-long` attribute. */
export function isLong(what: keyof typeof LONG, ...texts: string[]): true | undefined {
  return texts.some((text) => widthInLetters(text) > LONG[what]) || undefined;
}
