import type { Floor } from '../prepare.ts';
import { rowOf } from '../rows.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from './quote.ts';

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

/** The sentence round each link of a path. */
export function hopsAlong(
  floor: Floor,
  path: readonly number[],
): (Excerpt & { readonly forward: boolean })[] {
  return path.slice(1).map((next, at) => {
    const here = path[at] ?? next;
    const forward = linkIn(floor, here, next);
    const excerpt = forward ??
      linkIn(floor, next, here) ?? { passage: NO_PASSAGE, start: 0, end: 0, marks: [] };
    return { ...excerpt, forward: forward !== undefined };
  });
}

function linkIn({ passagesOf }: Floor, note: number, target: number): Excerpt | undefined {
  for (const passage of passagesOf(note)) {
    const link = passage.references.find(
      (reference) => reference.kind === 'note' && reference.note === target,
    );
    if (link)
      return { passage, ...spanAround(passage.text, [{ ...link, weight: 1 }], 'sentence'), marks: [link] };
  }
  return undefined;
}
