import type { Pair } from '../contract/resonance.ts';
import { findBridge } from './bridge.ts';
import type { Floor } from './prepare.ts';
import { remember } from './remember.ts';
import type { Find } from './search.ts';
import { notesOf, pairKey, pathOf } from './ties.ts';

/** A pair with a weaker bridge was shown for some other reason, and has not used up its passages. */
const SPENDING_BRIDGE = 0.3;

/** By pair: the passages that it has used up. They hold for as long as the floor does, and every episode asks. */
const spentByFloor = new WeakMap<Floor, Map<number, readonly number[]>>();

/**
 * A passage is the bridge of one far pair only. Otherwise a source that four notes cite would fill six cards
 * with the same four sentences.
 */
export function freshnessOf(floor: Floor, known: readonly Pair[]): (find: Find) => boolean {
  const spentByPair = spentByFloor.get(floor) ?? new Map<number, readonly number[]>();
  spentByFloor.set(floor, spentByPair);
  const spentBy = (a: number, b: number): readonly number[] => {
    const key = pairKey(floor, a, b);
    if (!spentByPair.has(key)) {
      const bridge = findBridge(floor, Math.min(a, b), Math.max(a, b));
      spentByPair.set(key, bridge && bridge.strength >= SPENDING_BRIDGE ? bridge.passages : []);
    }
    return spentByPair.get(key) ?? [];
  };
  const [byFrom, byTo] = [Map.groupBy(known, ({ from }) => from), Map.groupBy(known, ({ to }) => to)];
  const spentIn = remember((note) => {
    const path = pathOf(floor, note);
    const pairs = [...(byFrom.get(path) ?? []), ...(byTo.get(path) ?? [])];
    return new Set(
      pairs.map((pair) => notesOf(floor, pair)).flatMap((notes) => (notes ? spentBy(...notes) : [])),
    );
  });
  return ({ start, partner, traits, bridge }) =>
    traits.lane === 'near' ||
    !bridge?.passages.some((passage) => spentIn(start).has(passage) || spentIn(partner).has(passage));
}
