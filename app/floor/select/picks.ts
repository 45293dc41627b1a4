import type { Lane, Pair, Traits } from '../../contract/resonance.ts';
import type { Candidate } from '../candidates/candidates.ts';
import { notesOf, pathOf, writtenRange, type Floor } from '../index/floor.ts';
import { EPISODE, MORNING } from '../weights.ts';
import { isReunion } from './morning.ts';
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

type Need = (traits: Traits) => boolean;

/** The candidates that an episode keeps: the best of what coming mornings need, the most needed first. */
export function pickCandidates(
  floor: Floor,
  memory: FloorMemory,
  candidates: readonly Candidate[],
  nowMs: number,
): Candidate[] {
  return keepBest(rankCandidates(floor, memory, candidates), needsOf(floor, memory, nowMs));
}

/** Best first. A note that is often shown or waiting counts less, since its pairs could not all be shown. */
function rankCandidates(
  floor: Floor,
  { showings, waiting, taste }: FloorMemory,
  candidates: readonly Candidate[],
): Candidate[] {
  const uses = new Map(showings);
  for (const path of waiting.flatMap(({ from, to }) => [from, to])) uses.set(path, (uses.get(path) ?? 0) + 1);
  const penalty = (path: string): number =>
    (showings.get(path) ?? 0) < MORNING.maxShowings ? EPISODE.perUse ** (uses.get(path) ?? 0) : 0;
  return candidates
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

/**
 * A test for each place, most pressing first: the scarcer lane, the other lane, a reunion, a note of few links, and
 * then anything.
 */
function needsOf(floor: Floor, { waiting, taste }: FloorMemory, nowMs: number): Need[] {
  const reunions = waiting.filter((pair) => {
    const notes = notesOf(floor, pair);
    return notes && isReunion(writtenRange(floor, notes), nowMs);
  });
  const farWaiting = waiting.filter(({ lane }) => lane === 'far').length;
  const lanes = farWaiting > taste.farShare * waiting.length ? ['near', 'far'] : ['far', 'near'];
  return [
    ...lanes.map(
      (wanted): Need =>
        ({ lane }) =>
          lane === wanted,
    ),
    (traits) => reunions.length < EPISODE.reunionsWaiting && isReunion(traits, nowMs),
    ({ hasQuietNote }) => hasQuietNote,
    ...Array<Need>(EPISODE.resonances).fill(() => true),
  ];
}

/** No note is in two of them, so that one episode can fill three places of a morning. */
function keepBest(ranked: readonly Candidate[], needs: readonly Need[]): Candidate[] {
  const kept: Candidate[] = [];
  const taken = new Set<number>();
  for (const need of needs) {
    const candidate = ranked.find(
      ({ start, partner, traits }) => !taken.has(start) && !taken.has(partner) && need(traits),
    );
    if (!candidate || kept.length === EPISODE.resonances) continue;
    kept.push(candidate);
    taken.add(candidate.start).add(candidate.partner);
  }
  return kept;
}
