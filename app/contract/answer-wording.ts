import { formatDistanceStrict } from 'date-fns/formatDistanceStrict';
import type { Question } from './calls/answers.ts';
import { DAY_MS } from './dates.ts';
import { quotedNotes, type PassageTimes, type QuestionFragment } from './fragment.ts';

/** The age of the passage that answers, such as "from 8 months earlier". It stays true as the card grows old. */
export function ageInWords({ fromMs, toMs }: PassageTimes): string {
  if (Math.abs(fromMs - toMs) < DAY_MS) return 'from about the same time';
  return `from ${formatDistanceStrict(fromMs, toMs)} ${toMs < fromMs ? 'earlier' : 'later'}`;
}

const FOUND = [
  'One passage in your notes bears',
  'Two passages in your notes bear',
  'Three passages in your notes bear',
];

export function questionOutcome(card: QuestionFragment): string {
  const found = FOUND[quotedNotes(card).length - 1];
  if (found) return `${found} on it.`;
  return `Lull found nothing ${card.answeredBefore ? 'more ' : ''}in your notes that bears on it.`;
}

export function questionState({ nights }: Pick<Question, 'nights'>): string {
  if (nights === 0) return 'Answered. It closes by itself, unless you keep it.';
  return nights === 1 ? 'Waits for the next morning.' : `Waits for the next ${nights} mornings.`;
}
