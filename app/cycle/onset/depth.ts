import type { Depth } from '../../contract/cycle-event.ts';
import type { Cost } from '../../contract/model.ts';
import type { OnsetSettings } from '../../contract/onset-settings.ts';

/** The least part of the day's budget that each depth needs. */
const DEPTHS: readonly (readonly [number, Depth])[] = [
  [0.7, 'deep'],
  [0.5, 'standard'],
  [0.3, 'shallow'],
  [0.1, 'minimal'],
];

export interface OnsetPlan {
  readonly leastRounds: number;
  /** Rounds past the least are run only while the catch is thin. */
  readonly mostRounds: number;
  readonly seconds: number;
}

export function depthFor(left: Cost, daily: Cost): Depth {
  const share = Math.min(left.tokens / daily.tokens, left.seconds / daily.seconds);
  return DEPTHS.find(([least]) => share >= least)?.[1] ?? 'none';
}

/** The settings describe standard depth; the others scale with them. */
export function planOnset(depth: Depth, { rounds, maxSeconds }: OnsetSettings): OnsetPlan {
  switch (depth) {
    case 'deep':
      return { leastRounds: rounds, mostRounds: rounds + 2, seconds: 1.5 * maxSeconds };
    case 'standard':
      return { leastRounds: Math.max(1, rounds - 1), mostRounds: rounds, seconds: maxSeconds };
    case 'shallow':
      return { leastRounds: 1, mostRounds: 1, seconds: maxSeconds / 2 };
    case 'minimal':
      return { leastRounds: 0, mostRounds: 0, seconds: maxSeconds / 4 };
    case 'none':
      return { leastRounds: 0, mostRounds: 0, seconds: 0 };
  }
}
