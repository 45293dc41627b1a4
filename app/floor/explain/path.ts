import { forItems, forShared, rowOf } from '../../text/sparse-rows.ts';
import type { Floor } from '../index/floor.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from './quote.ts';

/**
 * A shortest chain of links between two unlinked notes, and of those the one through the notes of highest conductance;
 * empty where there is none.
 */
export function shortestPath({ neighbours, conductance }: Floor, from: number, to: number): number[] {
  const byConductance = (a: number, b: number): number => (conductance[b] ?? 0) - (conductance[a] ?? 0);
  const cameFrom = new Map([[from, from]]);
  const onwardFrom = (ring: readonly number[], only?: Int32Array): number[] => {
    const next: number[] = [];
    for (const note of ring) {
      const reach = (onward: number): void => {
        if (cameFrom.has(onward)) return;
        cameFrom.set(onward, note);
        next.push(onward);
      };
      if (only) forShared(rowOf(neighbours, note), only, reach);
      else forItems(neighbours, note, reach);
    }
    return next.sort(byConductance);
  };
  // Looking for the goal's neighbours first spares the two widest rings of the search.
  const besideGoal = rowOf(neighbours, to);
  for (let ring = [from]; ring.length > 0 && besideGoal.length > 0; ring = onwardFrom(ring)) {
    const [last] = onwardFrom(ring, besideGoal);
    if (last === undefined) continue;
    const path = [to];
    for (let note = last; note !== from; note = cameFrom.get(note) ?? from) path.push(note);
    return [from, ...path.reverse()];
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
