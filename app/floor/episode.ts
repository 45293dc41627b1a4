import type { Random } from '../contract/random.ts';
import type { Lane, Pair, Resonance, Traits } from '../contract/resonance.ts';
import { judge } from './judge.ts';
import { isReunion, MOST_SHOWINGS } from './morning.ts';
import { areLinked, type Floor } from './prepare.ts';
import { toResonance } from './receipts/resonance.ts';
import { searchOf, type Find } from './search.ts';
import { appeal, type Taste } from './taste.ts';
import { notesOf, pairKey, pathOf, tiesOf, writtenRange } from './ties.ts';
import { areTwins } from './twins.ts';
import { drawStart } from './walk.ts';

const RESONANCES = 3;
const STARTS = 300;
/** What each showing or waiting pair of one of its notes leaves of a find's worth. */
const CROWDING = 0.97;
/** A morning takes one reunion, and may have to pass over some. */
const REUNIONS_IN_STOCK = 3;

/** What the journal remembers of one folder. */
export interface FloorMemory {
  /** Stored pairs and twins, which are never found again. */
  readonly known: readonly Pair[];
  readonly promoted: readonly Pair[];
  readonly waiting: readonly (Pair & { readonly lane: Lane })[];
  /** By path: how often a note appeared in the last 30 mornings. */
  readonly showings: ReadonlyMap<string, number>;
  readonly taste: Taste;
}

export interface Episode {
  /** Up to three, the most needed first. Each one's `from` is its cold start. */
  readonly resonances: Resonance[];
  readonly twins: Pair[];
}

type Wish = (traits: Traits) => boolean;

/** Walks from many starts drawn by lot, and keeps the best of what a morning needs. */
export function runEpisode(
  floor: Floor,
  memory: FloorMemory,
  { random, nowMs }: { readonly random: Random; readonly nowMs: number },
): Episode {
  const { finds, twins } = explore(floor, memory, random);
  const kept = keepBest(rank(floor, memory, finds), wishesOf(floor, memory, nowMs));
  const resonances = kept.flatMap(
    ({ start, partner }) =>
      rescore(floor, memory.promoted, { from: pathOf(floor, start), to: pathOf(floor, partner) }) ?? [],
  );
  return { resonances, twins };
}

/** A pair against today's notes, with fresh receipts; null where it is linked, gone or too weak now. */
export function rescore(floor: Floor, promoted: readonly Pair[], pair: Pair): Resonance | null {
  const notes = notesOf(floor, pair);
  if (!notes || areLinked(floor, ...notes) || areTwins(floor, ...notes)) return null;
  const judgement = judge(floor, tiesOf(floor, promoted), ...notes);
  return judgement && toResonance(floor, ...notes, judgement);
}

function explore(floor: Floor, memory: FloorMemory, random: Random): { finds: Find[]; twins: Pair[] } {
  const seen = new Set<number>();
  const isNew = (a: number, b: number): boolean => seen.size < seen.add(pairKey(floor, a, b)).size;
  for (const pair of [...memory.known, ...memory.promoted]) {
    const notes = notesOf(floor, pair);
    if (notes) seen.add(pairKey(floor, ...notes));
  }
  const search = searchOf(floor, memory.promoted);
  const finds: Find[] = [];
  const twins: Pair[] = [];
  for (const start of new Set(Array.from({ length: STARTS }, () => drawStart(floor, random)))) {
    if (start === null) break;
    const outcome = search(start);
    finds.push(...outcome.finds.filter(({ partner }) => isNew(start, partner)));
    for (const twin of outcome.twins) {
      if (isNew(start, twin)) twins.push({ from: pathOf(floor, start), to: pathOf(floor, twin) });
    }
  }
  return { finds, twins };
}

/** Best first. A note that is much shown or much waiting gives way, since its pairs could not all be shown. */
function rank(floor: Floor, { showings, waiting, taste }: FloorMemory, finds: readonly Find[]): Find[] {
  const uses = new Map(showings);
  for (const path of waiting.flatMap(({ from, to }) => [from, to])) uses.set(path, (uses.get(path) ?? 0) + 1);
  const room = (path: string): number =>
    (showings.get(path) ?? 0) < MOST_SHOWINGS ? CROWDING ** (uses.get(path) ?? 0) : 0;
  return finds
    .map((find) => ({
      find,
      worth:
        appeal(taste, find.score, find.traits) *
        room(pathOf(floor, find.start)) *
        room(pathOf(floor, find.partner)),
    }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .map(({ find }) => find);
}

/** What mornings need, most pressing first. A wish that nothing meets leaves its place to the next. */
function wishesOf(floor: Floor, { waiting, taste }: FloorMemory, nowMs: number): Wish[] {
  const reunions = waiting.filter((pair) => {
    const notes = notesOf(floor, pair);
    return notes && isReunion(writtenRange(floor, notes), nowMs);
  });
  const farInStock = waiting.filter(({ lane }) => lane === 'far').length;
  const lanes = farInStock > taste.farShare * waiting.length ? ['near', 'far'] : ['far', 'near'];
  return [
    ...lanes.map(
      (wanted): Wish =>
        ({ lane }) =>
          lane === wanted,
    ),
    (traits) => reunions.length < REUNIONS_IN_STOCK && isReunion(traits, nowMs),
    ({ hasQuietNote }) => hasQuietNote,
    ...Array<Wish>(RESONANCES).fill(() => true),
  ];
}

/** No note is in two of them, so that one episode can fill three places of a morning. */
function keepBest(ranked: readonly Find[], wishes: readonly Wish[]): Find[] {
  const kept: Find[] = [];
  const taken = new Set<number>();
  for (const wish of wishes) {
    const find = ranked.find(
      ({ start, partner, traits }) => !taken.has(start) && !taken.has(partner) && wish(traits),
    );
    if (!find || kept.length === RESONANCES) continue;
    kept.push(find);
    taken.add(find.start).add(find.partner);
  }
  return kept;
}
