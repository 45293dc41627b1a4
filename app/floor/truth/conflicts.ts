import { differenceOf, type Difference } from './difference.ts';
import { bestForEachTwoNotes, closePairs, scalesFor, type Match } from './likeness.ts';
import { isAlwaysLoaded, isLog, standingOf, type Statement } from './statements.ts';
import { CONFLICT } from './weights.ts';

export interface Conflict extends Match {
  readonly kind: Difference['kind'];
}

/**
 * Pairs of a memory's statements that seem unable both to hold, the surest one for any two notes. Given the
 * user's `instructions`, it finds the pairs with one of those instead, which is then the first.
 */
export function findConflicts(
  own: readonly Statement[],
  instructions: readonly Statement[] = [],
): Conflict[] {
  const isGlobal = new Set(instructions);
  const statements = [...instructions, ...own];
  const scales = scalesFor(statements);
  const pairs = closePairs(statements, scales, (a, b) =>
    isGlobal.size > 0 ? isGlobal.has(a) && !isGlobal.has(b) : mayConflict(a, b),
  );
  const conflicts = bestForEachTwoNotes(
    pairs.flatMap((sides) => {
      const difference = differenceOf(scales, ...sides);
      if (!difference) return [];
      const score = sides.reduce(
        (product, side) => product * standingOf(side, CONFLICT),
        difference.sameness,
      );
      return score < CONFLICT.least ? [] : { sides, kind: difference.kind, score };
    }),
  );
  return withoutSeries(conflicts);
}

/** Lines of one note that differ in a number are a series, if there are more than two or they say nothing else. */
function withoutSeries(conflicts: readonly Conflict[]): Conflict[] {
  const isNumberedInNote = ({ kind, sides: [a, b] }: Conflict): boolean =>
    kind === 'number' && a.note === b.note;
  const uses = Map.groupBy(
    conflicts.filter(isNumberedInNote).flatMap(({ sides }) => sides),
    (side) => side,
  );
  const isInSeries = (side: Statement): boolean => side.terms.size < 2 || (uses.get(side)?.length ?? 0) > 1;
  return conflicts.filter((conflict) => !(isNumberedInNote(conflict) && conflict.sides.some(isInSeries)));
}

/** Ordinary notes weigh views and quote others, so only a sentence that is nearly repeated counts there. */
export function findConflictsInNotes(statements: readonly Statement[]): Conflict[] {
  const { minTerms, least } = CONFLICT.inNotes;
  return findConflicts(
    statements.filter(({ terms, isLead, isDirective }) => terms.size >= minTerms || (isLead && isDirective)),
  ).filter(
    ({ score, kind, sides }) =>
      score >= least && (kind !== 'choice' || sides.every((each) => each.isDirective)),
  );
}

/** One note may weigh both sides, and two logs may each be true of its day. */
function mayConflict(a: Statement, b: Statement): boolean {
  return a.note === b.note
    ? isAlwaysLoaded(a.note) && a.passage !== b.passage
    : !(isLog(a.note) && isLog(b.note));
}
