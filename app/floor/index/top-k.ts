export interface ItemSum {
  readonly item: number;
  readonly amount: number;
}

/** A sparse accumulator: it sums amounts by item, and clearing it costs only the items that were touched. */
export interface Accumulator {
  readonly add: (item: number, amount: number) => void;
  /**
   * Clears the sums and gives the top k after `weigh`, largest first. A weight is at most 1, and 0 leaves an item
   * out.
   */
  readonly takeTop: (count: number, weigh?: (item: number) => number) => ItemSum[];
}

const LONG_LIST = 100;

export function createAccumulator(size: number): Accumulator {
  const sums = new Float64Array(size);
  const touched = new Int32Array(size);
  let touchedCount = 0;

  /** Just under the k-th largest sum. Without it, a long list would be rearranged thousands of times. */
  function boundOf(count: number): number {
    if (count < LONG_LIST || touchedCount <= count) return 0;
    const sorted = new Float64Array(touchedCount).map((_, at) => sums[touched[at] ?? 0] ?? 0).sort();
    return (sorted[touchedCount - count] ?? 0) * (1 - 1e-9);
  }

  return {
    add(item, amount) {
      if (amount <= 0) return;
      const sum = sums[item] ?? 0;
      if (sum === 0) touched[touchedCount++] = item;
      sums[item] = sum + amount;
    },
    takeTop(count, weigh) {
      const best: ItemSum[] = [];
      let least = weigh ? 0 : boundOf(count);
      for (let at = 0; at < touchedCount; at++) {
        const item = touched[at] ?? 0;
        const sum = sums[item] ?? 0;
        sums[item] = 0;
        // Weights never exceed 1, so most items need no weighing.
        const amount = sum > least && weigh ? sum * weigh(item) : sum;
        if (amount <= least) continue;
        rankInto(best, { item, amount }, count);
        if (best.length === count) least = best[count - 1]?.amount ?? 0;
      }
      touchedCount = 0;
      return best;
    },
  };
}

/** Insertion into a sorted top-k list. Splicing would cost more than all the sums. */
export function rankInto(best: ItemSum[], entry: ItemSum, count: number): void {
  let place = Math.min(best.length, count - 1);
  for (; place > 0; place--) {
    const above = best[place - 1];
    if (!above || above.amount >= entry.amount) break;
    best[place] = above;
  }
  best[place] = entry;
}
