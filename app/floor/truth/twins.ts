import { differenceOf } from './difference.ts';
import { bestForEachTwoNotes, closePairs, scalesFor, type Match } from './likeness.ts';
import { isLog, type Statement } from './statements.ts';
import { MAX_SHARERS, TWIN } from './weights.ts';

/** Pairs of one folder's memories that open with the same point, and go on alike. */
export function findTwinMemories(all: readonly Statement[]): Match[] {
  const byText = Map.groupBy(all, ({ text }) => text);
  const isTemplate = ({ text }: Statement): boolean =>
    new Set(
      byText
        .get(text)
        ?.slice(0, 2 * MAX_SHARERS + 1)
        .map(({ note }) => note),
    ).size > MAX_SHARERS;
  const statements = all.filter((each) => !isTemplate(each));
  const scales = scalesFor(statements);
  const byNote = Map.groupBy(statements, ({ note }) => note);
  const termsOf = ({ note }: Statement): Set<string> =>
    new Set(byNote.get(note)?.flatMap(({ terms }) => [...terms]));
  const leads = statements.filter(({ isLead, note }) => isLead && !isLog(note));
  return bestForEachTwoNotes(
    closePairs(leads, scales, (a, b) => a.note !== b.note).flatMap((sides) => {
      const [a, b] = sides;
      const likeness = scales.likeness(a, b);
      if (likeness < TWIN.leastLead || differenceOf(scales, a, b)) return [];
      const whole = scales.overlap(termsOf(a), termsOf(b));
      return whole < TWIN.leastWhole || likeness + whole < TWIN.least
        ? []
        : { sides, score: likeness + whole };
    }),
  );
}
