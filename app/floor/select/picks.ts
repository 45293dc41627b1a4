import type { Lane, Pair } from '../../contract/resonance.ts';
import type { Candidate } from '../candidates/candidates.ts';
import { areApart, pathOf, type Floor } from '../index/floor.ts';
import { EPISODE, MORNING } from '../weights.ts';
import { tasteScore, type Taste } from './taste.ts';

/** What the journal remembers of one folder. */
export interface FloorMemory {
  /** Stored pairs, which are never found again. */
  readonly known: readonly Pair[];
  readonly promoted: readonly Pair[];
  readonly waiting: readonly (Pair & { readonly lane: Lane })[];
  /** By path: how often a note appeared in the last 30 mornings. */
  readonly showings: ReadonlyMap<string, number>;
  readonly taste: Taste;
}

/** The best candidates. Only those that come near the top are checked. */
export function pickCandidates(
  floor: Floor,
  memory: FloorMemory,
  candidates: readonly Candidate[],
): Candidate[] {
  const rank = rankerFor(floor, memory);
  // Twice as many each time, so that a folder whose pairs nearly all fail the check costs few rounds.
  for (let ranked = rank(candidates), count = 2 * EPISODE.resonances; ; count *= 2) {
    const picks = pickFrom(floor, memory, ranked);
    if (picks.every(({ check }) => !check)) return picks;
    const due = new Set([...picks, ...ranked.slice(0, count)]);
    ranked = rank(ranked.flatMap((each) => (due.has(each) ? (each.check?.() ?? each) : each)));
  }
}

/** No note is in two of them, so that one episode can fill three places of a morning. */
function pickFrom(floor: Floor, { waiting, taste }: FloorMemory, ranked: readonly Candidate[]): Candidate[] {
  const lacksFar = waiting.filter(({ lane }) => lane === 'far').length < taste.farShare * waiting.length;
  const far = lacksFar ? ranked.filter(({ traits }) => traits.lane === 'far') : [];
  // In joined folders, one place goes first to a pair across two, and a large one cannot silence the rest.
  const across = ranked.find(({ start, partner }) => areApart(floor, start, partner));
  const bestOfEach = (list: readonly Candidate[]): Candidate[] =>
    [...Map.groupBy(list, ({ start }) => floor.notes[start]?.folder)].flatMap(([folder, [best]]) =>
      folder === undefined || !best ? [] : best,
    );
  const kept: Candidate[] = [];
  const taken = new Set<number>();
  for (const candidate of [
    ...(across ? [across] : []),
    ...bestOfEach([...far, ...ranked]),
    ...far,
    ...ranked,
  ]) {
    if (kept.length === EPISODE.resonances) break;
    if (taken.has(candidate.start) || taken.has(candidate.partner)) continue;
    kept.push(candidate);
    taken.add(candidate.start).add(candidate.partner);
  }
  return kept;
}

/** Best first. A note that is often shown or waiting counts less, since its pairs could not all be shown. */
function rankerFor(
  floor: Floor,
  { showings, waiting, taste }: FloorMemory,
): (candidates: readonly Candidate[]) => Candidate[] {
  const uses = new Map(showings);
  for (const path of waiting.flatMap(({ from, to }) => [from, to])) uses.set(path, (uses.get(path) ?? 0) + 1);
  const penalty = (path: string): number =>
    (showings.get(path) ?? 0) < MORNING.maxShowings ? EPISODE.perUse ** (uses.get(path) ?? 0) : 0;
  return (candidates) =>
    candidates
      .map((candidate) => ({
        candidate,
        value:
          tasteScore(taste, candidate.score, candidate.traits) *
          penalty(pathOf(floor, candidate.start)) *
          penalty(pathOf(floor, candidate.partner)),
      }))
      .filter(({ value }) => value > 0)
      .sort((a, b) => b.value - a.value)
      .map(({ candidate }) => candidate);
}
