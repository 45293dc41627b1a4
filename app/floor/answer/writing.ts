import { DAY_MS } from '../../contract/dates.ts';
import { areTwins } from '../candidates/twins.ts';
import type { Floor } from '../index/floor.ts';
import { ramp } from '../index/scales.ts';
import { isOwnWord } from '../index/tokens.ts';
import { areCopies, isFitToShow } from './match.ts';
import type { NewPassage } from './new-passages.ts';
import type { Query } from './query.ts';
import { search, type Answer } from './search.ts';
import { BAR, WRITING } from './weights.ts';

export interface WritingAnswer extends Answer {
  /** The note that the new passage is in. */
  readonly from: number;
  /** Its merit, raised for a note that has long been untouched. */
  readonly worth: number;
}

/** Sets a new passage against the older ones of its folder, and gives those that are worth a place in a morning. */
export function answerPassage(
  floor: Floor,
  { note: from, at }: NewPassage,
  query: Query,
  { sinceMs, nowMs }: { readonly sinceMs: number; readonly nowMs: number },
): WritingAnswer[] {
  const [written] = query.passages;
  if (!written || written.tokens.filter(isOwnWord).length < WRITING.minWords) return [];
  if (!isFitToShow(floor, (floor.firstPassages[from] ?? 0) + at)) return [];
  return search(floor, query, {
    count: BAR.notes,
    isAllowed: (note) => (floor.eligibility[note] ?? 0) > 0,
    mayQuote: (read, number) =>
      (read.passage.writtenMs ?? 0) <= sinceMs && isFitToShow(floor, number) && !areCopies(written, read),
  })
    .filter(
      ({ note, score, merit }) =>
        score >= WRITING.minScore && merit >= WRITING.minMerit && !areTwins(floor, from, note),
    )
    .map((answer) => {
      const idleDays = (nowMs - (floor.notes[answer.note]?.writtenMs ?? nowMs)) / DAY_MS;
      const worth = answer.merit * (1 + WRITING.ageBonus * ramp(idleDays, 0, WRITING.oldDays));
      return { ...answer, from, worth };
    });
}
