import { highest } from '../../contract/random.ts';
import { denseCosine } from '../../text/dense-vectors.ts';
import { createAccumulator } from '../index/top-k.ts';
import { isAlwaysLoaded, type Statement } from './statements.ts';
import { LIKENESS } from './weights.ts';

type Terms = ReadonlySet<string>;

/** Compares the statements of one collection, in which a rare term counts for more. */
export interface Scales {
  readonly weightOf: (terms: Iterable<string>) => number;
  /** How much of `part` is in `whole`, from 0 to 1. */
  readonly coverage: (part: Terms, whole: Terms) => number;
  /** The cosine of two sets of terms. */
  readonly overlap: (a: Terms, b: Terms) => number;
  /** The overlap of their terms, raised by the sentence model where it has read both. */
  readonly likeness: (a: Statement, b: Statement, byWords?: number) => number;
}

export function scalesFor(statements: readonly Statement[]): Scales {
  const counts = new Map<string, number>();
  for (const { terms } of statements) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const { priorStatements, priorCount, modelFloor, modelSlope, modelShare } = LIKENESS;

  const rarity = (count: number): number =>
    Math.log((statements.length + priorStatements) / (count + priorCount));
  const weights = new Map(counts.entries().map(([term, count]) => [term, rarity(count)]));

  function weightOf(terms: Iterable<string>, within?: Terms): number {
    let sum = 0;
    for (const term of terms) if (!within || within.has(term)) sum += weights.get(term) ?? 0;
    return sum;
  }
  const overlap = (a: Terms, b: Terms): number => weightOf(a, b) / Math.sqrt(weightOf(a) * weightOf(b)) || 0;
  return {
    weightOf,
    coverage: (part, whole) => weightOf(part, whole) / weightOf(part) || 0,
    overlap,
    likeness(a, b, byWords = overlap(a.terms, b.terms)) {
      if (!a.vector || !b.vector) return byWords;
      const byMeaning = (denseCosine(a.vector, b.vector) - modelFloor) * modelSlope;
      return Math.max(byWords, byWords + modelShare * (byMeaning - byWords));
    },
  };
}

/**
 * Each statement paired with the few that share most with it, of those that `mayPair` allows. A common term is followed
 * only to the statements that are nearest in order, so the cost is linear.
 */
export function closePairs(
  statements: readonly Statement[],
  { weightOf }: Scales,
  mayPair: (a: Statement, b: Statement) => boolean,
): (readonly [Statement, Statement])[] {
  const postings = new Map<string, number[]>();
  const sums = createAccumulator(statements.length);
  const lengths = statements.map(({ terms }) => Math.sqrt(Math.max(1, weightOf(terms))));
  return statements.flatMap((statement, at) => {
    for (const term of statement.terms) {
      const earlier = postings.get(term) ?? [];
      const weight = weightOf([term]);
      for (const other of earlier.slice(-LIKENESS.perTerm)) sums.add(other, weight / (lengths[other] ?? 1));
      earlier.push(at);
      postings.set(term, earlier);
    }
    return sums
      .takeTop(LIKENESS.compared, (other) => Number(mayPair(statements[other] ?? statement, statement)))
      .map(({ item }) => [statements[item] ?? statement, statement] as const);
  });
}

export interface Match {
  readonly sides: readonly [Statement, Statement];
  readonly score: number;
}

/** Two memories say their piece several times over, and are one matter all the same. */
export function bestForEachTwoNotes<Found extends Match>(matches: readonly Found[]): Found[] {
  const byNotes = Map.groupBy(matches, ({ sides }) =>
    sides.map(({ note, passage }) => [note.path, isAlwaysLoaded(note) && passage.line]).join('\0'),
  );
  return [...byNotes.values()].flatMap((group) => highest(group, 1, ({ score }) => score));
}
