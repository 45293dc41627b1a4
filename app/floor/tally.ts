export interface Scored {
  readonly item: number;
  readonly amount: number;
}

/** Sums amounts by item. It is used again and again, so that a walk costs what it touches and not the folder. */
export interface Tally {
  readonly add: (item: number, amount: number) => void;
  /** Empties the tally, and returns the largest sums after `weigh`, largest first. A weight of 0 leaves one out. */
  readonly takeBest: (count: number, weigh?: (item: number) => number) => Scored[];
}

export function createTally(size: number): Tally {
  const sums = new Float64Array(size);
  const touched = new Int32Array(size);
  let touchedCount = 0;
  return {
    add(item, amount) {
      if (amount <= 0) return;
      const sum = sums[item] ?? 0;
      if (sum === 0) touched[touchedCount++] = item;
      sums[item] = sum + amount;
    },
    takeBest(count, weigh) {
      const best: Scored[] = [];
      let least = 0;
      for (let at = 0; at < touchedCount; at++) {
        const item = touched[at] ?? 0;
        const sum = sums[item] ?? 0;
        sums[item] = 0;
        // Weights never exceed 1, so most items need no weighing.
        const amount = sum > least && weigh ? sum * weigh(item) : sum;
        if (amount <= least) continue;
        rankInto(best, { item, amount }, count);
        least = best[count - 1]?.amount ?? 0;
      }
      touchedCount = 0;
      return best;
    },
  };
}

/** Puts an entry that belongs among the best `count` in its place. Splicing would cost more than all the sums. */
function rankInto(best: Scored[], entry: Scored, count: number): void {
  let place = Math.min(best.length, count - 1);
  for (; place > 0; place--) {
    const above = best[place - 1];
    if (!above || above.amount >= entry.amount) break;
    best[place] = above;
  }
  best[place] = entry;
}
