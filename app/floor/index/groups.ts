/** Disjoint sets. An item is a group by itself until it is joined to another. */
export interface Groups<Item> {
  /** The same item for all of one group. */
  readonly leaderOf: (item: Item) => Item;
  readonly join: (a: Item, b: Item) => void;
}

export function createGroups<Item>(): Groups<Item> {
  const leaders = new Map<Item, Item>();
  function leaderOf(item: Item): Item {
    let leader = item;
    for (let next = leaders.get(item); next !== undefined; next = leaders.get(next)) leader = next;
    if (leader !== item) leaders.set(item, leader);
    return leader;
  }
  return {
    leaderOf,
    join(a, b) {
      const [kept, joined] = [leaderOf(a), leaderOf(b)];
      if (kept !== joined) leaders.set(joined, kept);
    },
  };
}
