import type { Claim, Clause } from './claim.ts';
import { RIVALS, SCOPES } from './english.ts';
import type { Scales } from './likeness.ts';
import type { Statement } from './statements.ts';
import { CONFLICT } from './weights.ts';

export interface Difference {
  readonly kind: 'negation' | 'number' | 'choice';
  /** How surely the two are about one thing, from 0 to 1. */
  readonly sameness: number;
}

/** The surest way in which two statements cannot both hold, if there is any. */
export function differenceOf(scales: Scales, a: Statement, b: Statement): Difference | null {
  if (oneFromEach(SCOPES, a.terms, b.terms)) return null;
  const found: Difference[] = [
    { kind: 'negation', sameness: Math.max(denial(scales, a, b), denial(scales, b, a)) },
    { kind: 'number', sameness: otherNumber(scales, a, b) },
    { kind: 'choice', sameness: otherChoice(scales, a, b) },
  ];
  const surest = found.reduce((best, each) => (each.sameness > best.sameness ? each : best));
  return surest.sameness > 0 ? surest : null;
}

function termsThat({ clauses }: Claim, isWanted: (stance: Clause['stance']) => boolean): Set<string> {
  return new Set(clauses.flatMap(({ stance, terms }) => (isWanted(stance) ? [...terms] : [])));
}
const affirmed = (claim: Claim): Set<string> => termsThat(claim, (stance) => stance === 'affirms');
const doubted = (claim: Claim): Set<string> => termsThat(claim, (stance) => stance !== 'affirms');

/** A term from each side, of one family, that the other side lacks. */
function oneFromEach(
  families: ReadonlyMap<string, number>,
  a: ReadonlySet<string>,
  b: ReadonlySet<string>,
): [string, string] | undefined {
  for (const ofA of a) {
    if (!families.has(ofA) || b.has(ofA)) continue;
    const ofB = [...b].find((term) => families.get(term) === families.get(ofA) && !a.has(term));
    if (ofB) return [ofA, ofB];
  }
  return undefined;
}

/** Each names something that the other does not, as two rows of a table do. */
function nameOthers(a: Claim, b: Claim): boolean {
  return !a.names.isSubsetOf(b.terms) && !b.names.isSubsetOf(a.terms);
}

/** `denier` says no to what `other` says yes to. */
function denial(scales: Scales, denier: Statement, other: Statement): number {
  const { coverage, overlap, likeness } = scales;
  if (denier.clauses.every(({ stance }) => stance === 'affirms')) return 0;
  const [own, main] = [affirmed(denier), other.clauses[0]];
  const samenesses = denier.clauses.map(({ stance, terms }, at) => {
    const denied = terms.difference(own);
    if (stance === 'affirms' || !isAffirmedBy(scales, other, denied, denier.names)) return 0;
    const areRules = at === 0 && denier.isDirective && other.isDirective && main?.stance === 'affirms';
    const headOn = areRules ? overlap(terms, main.terms) : 0;
    // "Never push unless asked" agrees with a rule that is about asking, or that has a condition of its own.
    if (stance === 'limits')
      return own.size > 0 && own.isDisjointFrom(other.terms) ? headOn * CONFLICT.limit : 0;
    // "A, not B" agrees with a sentence that has room for both, unless that one is about B.
    const shared = own.intersection(affirmed(other));
    const [opening = ''] = other.terms;
    const hasBoth =
      at > 0 &&
      !denied.has(opening) &&
      doubted(other).isDisjointFrom(own) &&
      coverage(own, shared) >= CONFLICT.bothCovered;
    return hasBoth ? 0 : Math.max(headOn, likeness(denier, other));
  });
  return Math.max(0, ...samenesses);
}

function isAffirmedBy(
  { coverage }: Scales,
  claim: Claim,
  denied: Set<string>,
  names: ReadonlySet<string>,
): boolean {
  // What is forbidden comes first, and a name narrows it.
  const [head = ''] = denied;
  return (
    claim.terms.has(head) &&
    denied.intersection(names).isSubsetOf(claim.terms) &&
    coverage(denied, affirmed(claim)) >= CONFLICT.minDeniedCovered &&
    coverage(denied, doubted(claim)) <= CONFLICT.maxAlsoDenied
  );
}

function otherNumber({ likeness }: Scales, a: Statement, b: Statement): number {
  if (Math.max(a.quantities.length, b.quantities.length) > CONFLICT.maxQuantities || nameOthers(a, b))
    return 0;
  // 3.12 and 3.12.1 may be one version.
  const agree = (x: string, y: string): boolean => `${x}.`.startsWith(`${y}.`) || `${y}.`.startsWith(`${x}.`);
  const unmatched = (one: Claim, other: Claim): string[] =>
    one.quantities
      .filter(({ value }) => !other.quantities.some((each) => agree(value, each.value)))
      .flatMap(({ measures }) => measures);
  return new Set(unmatched(a, b)).isDisjointFrom(new Set(unmatched(b, a))) ? 0 : likeness(a, b);
}

function otherChoice({ overlap, likeness }: Scales, a: Statement, b: Statement): number {
  if (Math.min(a.chosen.size, b.chosen.size) === 0 && !oneFromEach(RIVALS, a.terms, b.terms)) return 0;
  const [ofA, ofB] = [affirmed(a).difference(b.terms), affirmed(b).difference(a.terms)];
  const [namesA, namesB] = [a.names.difference(b.terms), b.names.difference(a.terms)];
  const isOneChoice = (names: Set<string>, { chosen }: Claim, own: Set<string>): boolean =>
    names.size <= 2 && !names.intersection(own).isDisjointFrom(chosen);
  const rivals = oneFromEach(RIVALS, ofA, ofB);
  if (!rivals && !(isOneChoice(namesA, a, ofA) && isOneChoice(namesB, b, ofB))) return 0;
  const choices = rivals ? new Set(rivals) : namesA.union(namesB);
  const [restA, restB] = [a.terms.difference(choices), b.terms.difference(choices)];
  // "Use npm" and "Use pnpm" have nothing else to differ in.
  if (rivals && a.isDirective && b.isDirective && Math.min(restA.size, restB.size) === 0)
    return CONFLICT.bareChoice;
  const byWords = overlap(restA, restB);
  if (rivals) return likeness(a, b, byWords);
  const isOneName = [...namesA].some((x) => [...namesB].some((y) => x.includes(y) || y.includes(x)));
  const isThin = restA.intersection(restB).size < 2 && byWords < CONFLICT.withOneTerm;
  return isOneName || isThin ? 0 : likeness(a, b, byWords) * CONFLICT.unknownChoice;
}
