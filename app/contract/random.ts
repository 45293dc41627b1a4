import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Numbers from 0 up to, but not including, 1. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

/** The items in a random order, in which those of more weight tend to come earlier. */
export function shuffle<Item>(
  items: readonly Item[],
  random: Random,
  weightOf: (item: Item) => number = () => 1,
): Item[] {
  return highest(items, Infinity, (item) => random() ** (1 / weightOf(item)));
}

/** The `count` items with the highest values, highest first. Equal ones keep their order. */
export function highest<Item>(items: Iterable<Item>, count: number, valueOf: (item: Item) => number): Item[] {
  return Array.from(items, (item) => ({ item, value: valueOf(item) }))
    .sort((a, b) => b.value - a.value)
    .slice(0, count)
    .map(({ item }) => item);
}

export function pairsAmong<Item>(items: readonly Item[]): (readonly [Item, Item])[] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second) => [first, second] as const));
}

/** Goes through pairs in order, and passes over any that has an item which was already taken. */
export function spreadOut<Item>(pairs: readonly (readonly [Item, Item])[]): (readonly [Item, Item])[] {
  const taken = new Set<Item>();
  return pairs.filter((pair) => {
    const isFree = pair.every((item) => !taken.has(item));
    if (isFree) for (const item of pair) taken.add(item);
    return isFree;
  });
}
