// Two simpler ways of proposing pairs, to measure Lull against. Both give pairs as `keyOf` writes them.
import type { Graph } from '../../app/contract/graph.ts';
import type { Random } from '../../app/contract/random.ts';
import { MORNING } from '../../app/floor/weights.ts';

const EPISODES = 8;
const PARTNERS = 3;
const HOPS = 3;
const DECAY = 0.5;
/** A note with more links than this would add its square in pairs, and next to nothing to any score. */
const WIDEST = 300;

type Amounts = Map<string, number>;

export const keyOf = (a: string, b: string) => JSON.stringify([a, b].sort());

const add = (amounts: Amounts, key: string, amount: number) =>
  amounts.set(key, (amounts.get(key) ?? 0) + amount);
const largest = (amounts: Iterable<[string, number]>) => [...amounts].sort((a, b) => b[1] - a[1]);

function neighboursOf({ notes, links }: Graph) {
  const neighbours = new Map(notes.map(({ path }) => [path, new Set<string>()]));
  for (const { from, to } of links) {
    neighbours.get(notes[from].path).add(notes[to].path);
    neighbours.get(notes[to].path).add(notes[from].path);
  }
  return neighbours;
}

/** Spreading activation and nothing else: one start an episode, and each night's strongest pairs. */
export function plainWalk(graph: Graph, nights: number, morningSize: number, random: Random) {
  const neighbours = neighboursOf(graph);
  const linked = [...neighbours.keys()].filter((path) => neighbours.get(path).size > 0);
  const drawStart = (): string => {
    const path = linked[Math.floor(random() * linked.length)];
    return random() * neighbours.get(path).size < 1 ? path : drawStart();
  };
  const spread = (reached: Amounts, path: string, energy: number, hopsLeft: number) => {
    const share = (DECAY * energy) / neighbours.get(path).size;
    for (const next of neighbours.get(path)) {
      add(reached, next, share);
      if (hopsLeft > 1) spread(reached, next, share, hopsLeft - 1);
    }
    return reached;
  };
  const shown = new Set<string>();
  const episode = () => {
    const start = drawStart();
    const partners = largest(spread(new Map(), start, 1, HOPS))
      .filter(([path]) => path !== start && !neighbours.get(start).has(path))
      .map(([path, energy]): [string, number] => [keyOf(start, path), energy]);
    return partners.filter(([key]) => !shown.has(key)).slice(0, PARTNERS);
  };
  for (let night = 0; night < nights && linked.length > 0; night++) {
    const found = new Map(Array.from({ length: EPISODES }, episode).flat());
    for (const [key] of largest(found).slice(0, morningSize)) shown.add(key);
  }
  return [...shown];
}

/** The best pairs by the Adamic-Adar index, with no dated note and under Lull's own limit on repeating a note. */
export function sharedNeighbours(graph: Graph, places: number) {
  const neighbours = neighboursOf(graph);
  const dated = new Set(graph.notes.filter(({ role }) => role === 'dated').map(({ path }) => path));
  const scores: Amounts = new Map();
  for (const around of neighbours.values().filter(({ size }) => size <= WIDEST)) {
    const ends = around.difference(dated);
    for (const a of ends) {
      for (const b of ends) {
        if (a < b && !neighbours.get(a).has(b)) add(scores, keyOf(a, b), 1 / Math.log(around.size));
      }
    }
  }
  const showings: Amounts = new Map();
  const hasRoom = (key: string) => {
    const ends: string[] = JSON.parse(key);
    if (ends.some((path) => showings.get(path) >= MORNING.maxShowings)) return false;
    for (const path of ends) add(showings, path, 1);
    return true;
  };
  return largest(scores)
    .map(([key]) => key)
    .filter(hasRoom)
    .slice(0, places);
}
