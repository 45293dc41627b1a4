import type { Random } from '../contract/random.ts';
import type { Lane, Pair, Resonance, Traits } from '../contract/resonance.ts';
import { judge, type Judgement } from './judge.ts';
import { isReunion, MOST_SHOWINGS } from './morning.ts';
import { areLinked, type Floor } from './prepare.ts';
import { withReceipts } from './receipts.ts';
import { appeal, WEAKEST_SCORE, type Taste } from './taste.ts';
import { notesOf, pairKey, tiesOf } from './ties.ts';
import { areTwins } from './twins.ts';
import { drawStart, walkFrom } from './walk.ts';
import { K } from './knobs.ts';

/** What the journal remembers of one folder. */
export interface FloorMemory {
  /** Stored pairs and twins, which are never found again. */
  readonly known: readonly Pair[];
  readonly promoted: readonly Pair[];
  readonly waiting: readonly (Pair & { readonly lane: Lane; readonly score: number })[];
  /** By path: how often a note appeared in the last 30 mornings. */
  readonly showings: ReadonlyMap<string, number>;
  readonly taste: Taste;
}

export interface Episode {
  /** Up to three. Each one's `from` is its cold start. */
  readonly resonances: Resonance[];
  readonly twins: Pair[];
}

interface Find {
  readonly start: number;
  readonly partner: number;
  readonly judgement: Judgement;
}

const cache = new WeakMap<
  Floor,
  { promoted: string; walks: Map<number, { finds: Find[]; twins: number[] }> }
>();

export function runEpisode(
  floor: Floor,
  memory: FloorMemory,
  { random, nowMs }: { random: Random; nowMs: number },
): Episode {
  const ties = tiesOf(floor, memory.promoted);
  const promoted = JSON.stringify(memory.promoted);
  const kept = cache.get(floor);
  const walks =
    kept?.promoted === promoted ? kept.walks : new Map<number, { finds: Find[]; twins: number[] }>();
  cache.set(floor, { promoted, walks });
  const pathOf = (note: number): string => floor.corpus.graph.notes[note]?.path ?? '';
  const seen = new Set(
    [...memory.known, ...memory.promoted]
      .flatMap((pair) => notesOf(floor, pair))
      .map(([a, b]) => pairKey(floor, a, b)),
  );
  const isNew = (a: number, b: number): boolean => seen.size < seen.add(pairKey(floor, a, b)).size;
  const finds: Find[] = [];
  const twins: Pair[] = [];
  for (let draw = 0; draw < K.starts; draw++) {
    const start = drawStart(floor, random);
    if (start === null) break;
    let walk = walks.get(start);
    if (!walk) {
      const partners = walkFrom(floor, ties, start);
      const alike = partners.filter((partner) => areTwins(floor, start, partner));
      walk = {
        twins: alike,
        finds: partners
          .filter((partner) => !alike.includes(partner))
          .map((partner) => ({ start, partner, judgement: judge(floor, ties, start, partner) }))
          .filter(({ judgement }) => judgement.score >= WEAKEST_SCORE),
      };
      walks.set(start, walk);
    }
    for (const twin of walk.twins)
      if (isNew(start, twin)) twins.push({ from: pathOf(start), to: pathOf(twin) });
    for (const find of walk.finds) if (isNew(start, find.partner)) finds.push(find);
  }
  const crowding = new Map(memory.showings);
  for (const { from, to } of memory.waiting)
    for (const path of [from, to]) crowding.set(path, (crowding.get(path) ?? 0) + 1);
  const worthOf = ({ start, partner, judgement: { score, traits } }: Find): number =>
    [start, partner]
      .map(pathOf)
      .reduce(
        (worth, path) =>
          (memory.showings.get(path) ?? 0) >= MOST_SHOWINGS
            ? 0
            : worth * K.crowd ** (crowding.get(path) ?? 0),
        appeal(memory.taste, score, traits) * (isReunion(traits, nowMs) ? 1.2 : 1),
      );
  const ranked = finds
    .map((find) => ({ ...find, worth: worthOf(find) }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  const chosen: Find[] = [];
  const wishes: ((traits: Traits) => boolean)[] = [
    ({ lane }) => lane === 'far',
    ({ lane }) => lane === 'near',
    ({ lane, hasQuietNote }) => lane === 'far' && hasQuietNote,
  ];
  for (const wish of wishes) {
    const free = ranked.filter(
      (find) =>
        !chosen.some(
          ({ start, partner }) =>
            [start, partner].includes(find.start) || [start, partner].includes(find.partner),
        ),
    );
    const find = free.find(({ judgement }) => wish(judgement.traits)) ?? free[0];
    if (find) chosen.push(find);
  }
  return {
    resonances: chosen.map(({ start, partner, judgement }) => withReceipts(floor, start, partner, judgement)),
    twins,
  };
}

/** A waiting pair against today's notes; null where it is linked, gone or too weak now. */
export function rescore(floor: Floor, promoted: readonly Pair[], pair: Pair): Resonance | null {
  const [[from, to] = []] = notesOf(floor, pair);
  if (from === undefined || to === undefined || areLinked(floor, from, to) || areTwins(floor, from, to))
    return null;
  const judgement = judge(floor, tiesOf(floor, promoted), from, to);
  return judgement.score < WEAKEST_SCORE ? null : withReceipts(floor, from, to, judgement);
}
