import type { Note } from '../../contract/graph.ts';
import { highest } from '../../contract/random.ts';
import { createGroups } from '../index/groups.ts';
import { differenceOf } from './difference.ts';
import { ELABORATION } from './english.ts';
import { closePairs, scalesFor, type Scales } from './likeness.ts';
import { standingOf, type Statement } from './statements.ts';
import { REPEATED } from './weights.ts';

export interface Repeated {
  /** One statement from each note, the most typical first. */
  readonly copies: readonly Statement[];
  readonly score: number;
}

/** Claude Code's names for what it has learnt about its user, as opposed to a project. */
const ABOUT_THE_USER = /(?:^|\/)(?:feedback|user)[_-][^/]*$/;

/** Lessons that several projects have, apart from those that the user's `instructions` have too. */
export function findRepeated(
  projects: readonly (readonly Statement[])[],
  instructions: readonly Statement[] = [],
): Repeated[] {
  const lessonsOf = projects.map((statements) => statements.filter(isLesson));
  const projectOf = new Map(lessonsOf.flatMap((own, project) => own.map((each) => [each, project] as const)));
  const lessons = [...instructions, ...lessonsOf.flat()];
  const scales = scalesFor(lessons);

  const groups = createGroups<Note | Statement>();
  // The opening sentences of a memory are one lesson, and each rule further down is another.
  const lessonOf = (each: Statement): Note | Statement => (each.isLead ? each.note : each);
  const alreadyGlobal = new Set<Note | Statement>();
  const support = new Map<Statement, number>();
  for (const [a, b] of closePairs(
    lessons,
    scales,
    (one, other) => projectOf.get(one) !== projectOf.get(other),
  )) {
    const agreement = scales.likeness(a, b) * standingOf(a, REPEATED) * standingOf(b, REPEATED);
    if (
      agreement < (a.terms.intersection(b.terms).size > 2 ? REPEATED.least : REPEATED.withFewTerms) ||
      differenceOf(scales, a, b)
    )
      continue;
    if (shareOnlyNames(a, b)) continue;
    if (!projectOf.has(a)) {
      alreadyGlobal.add(lessonOf(b));
      continue;
    }
    for (const each of [a, b]) support.set(each, (support.get(each) ?? 0) + agreement);
    groups.join(lessonOf(a), lessonOf(b));
  }

  const typicalFirst = highest(support.keys(), Infinity, (each) => support.get(each) ?? 0);
  return [...Map.groupBy(typicalFirst, (each) => groups.leaderOf(lessonOf(each))).values()]
    .flatMap((chain) => splitRoundTypical(scales, chain))
    .filter((group) => !group.some((each) => alreadyGlobal.has(lessonOf(each))))
    .filter((group) => isSure(scales, group, new Set(group.map((each) => projectOf.get(each))).size))
    .map((copies) => ({
      copies,
      score: copies.reduce((sum, each) => sum + Math.min(1, support.get(each) ?? 0), 0),
    }));
}

/** Gives the first statement those that agree with it, one from each note, and then does the same with the rest. */
function splitRoundTypical(scales: Scales, chain: readonly Statement[]): Statement[][] {
  const groups: Statement[][] = [];
  let left = chain;
  for (let typical = left[0]; typical && groups.length < REPEATED.perChain; typical = left[0]) {
    const copies = new Map([[typical.note, typical]]);
    for (const each of left) {
      if (copies.has(each.note) || scales.likeness(typical, each) < REPEATED.withTypical) continue;
      if (!differenceOf(scales, typical, each)) copies.set(each.note, each);
    }
    groups.push([...copies.values()]);
    left = left.filter(
      (each) => copies.get(each.note) !== each && !(each.isLead && copies.get(each.note)?.isLead),
    );
  }
  return groups;
}

/** Two long sentences often share a few words by chance, so they need a closer match or a third project. */
function isSure({ likeness }: Scales, [a, b]: readonly Statement[], projects: number): boolean {
  if (projects !== 2 || !a || !b) return projects > 2;
  return (
    Math.min(a.terms.size, b.terms.size) < REPEATED.shortTerms || likeness(a, b) >= REPEATED.inTwoProjects
  );
}

/** Two long sentences about one product have its name in common, and need have no lesson. */
function shareOnlyNames(a: Statement, b: Statement): boolean {
  const plain = a.terms.intersection(b.terms).difference(a.names).difference(b.names);
  return plain.size < REPEATED.plainTerms && Math.min(a.terms.size, b.terms.size) > REPEATED.shortTerms;
}

function isLesson({ isDirective, isLead, note, passage, start }: Statement): boolean {
  if (ELABORATION.test(passage.text)) return false;
  return isDirective || (isLead && start === 0 && ABOUT_THE_USER.test(note.path));
}
