import memoize from 'memoize';
import type { Graph } from '../../contract/graph.ts';

/** The paths of the notes that each note is linked with, in either direction. */
export const neighboursIn = memoize(
  ({ notes, links }: Graph): ReadonlyMap<string, ReadonlySet<string>> => {
    const neighbours = new Map(notes.map(({ path }) => [path, new Set<string>()]));
    for (const link of links) {
      const [from = '', to = ''] = [notes[link.from]?.path, notes[link.to]?.path];
      if (from === to) continue;
      neighbours.get(from)?.add(to);
      neighbours.get(to)?.add(from);
    }
    return neighbours;
  },
  { cache: new WeakMap() },
);

export function areLinked(graph: Graph, one: string, other: string): boolean {
  return neighboursIn(graph).get(one)?.has(other) ?? false;
}
