import type { Floor } from './prepare.ts';
import { rowOf } from './rows.ts';

/** A shortest chain of links, and of those the one through the most telling notes; empty where there is none. */
export function shortestPath({ neighbours, conductance }: Floor, from: number, to: number): number[] {
  const cameFrom = new Map([[from, from]]);
  // The last step is known beforehand, which spares the widest ring of the search.
  const besideGoal = new Set(rowOf(neighbours, to));
  let ring = [from];
  while (ring.length > 0 && besideGoal.size > 0) {
    const last = ring.find((note) => besideGoal.has(note));
    if (last !== undefined) {
      const path = [to];
      for (let note = last; note !== from; note = cameFrom.get(note) ?? from) path.push(note);
      return [from, ...path.reverse()];
    }
    const next: number[] = [];
    for (const note of ring) {
      for (const onward of rowOf(neighbours, note)) {
        if (cameFrom.has(onward)) continue;
        cameFrom.set(onward, note);
        next.push(onward);
      }
    }
    ring = next.sort((a, b) => (conductance[b] ?? 0) - (conductance[a] ?? 0));
  }
  return [];
}
