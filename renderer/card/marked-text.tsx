import type { ReactElement, ReactNode } from 'react';
import type { Quote } from '../../app/contract/resonance.ts';

export function MarkedText({ text, marks }: Pick<Quote, 'text' | 'marks'>): ReactElement {
  const parts: ReactNode[] = [];
  let shownUpTo = 0;
  for (const [start, end] of marks) {
    parts.push(text.slice(shownUpTo, start), <mark key={start}>{text.slice(start, end)}</mark>);
    shownUpTo = end;
  }
  return <>{[...parts, text.slice(shownUpTo)]}</>;
}
