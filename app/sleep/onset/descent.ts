import { z } from 'zod';
import type { Depth } from '../../contract/cycle-event.ts';
import type { Cost } from '../../contract/model.ts';
import type { OnsetSettings } from '../../contract/settings.ts';
import { moodSchema, type Mood } from '../../contract/sleep.ts';
import { guidingMood, tint } from '../cycle/mood.ts';

/** The least part of the day's budget that each depth needs. */
const DEPTHS: readonly (readonly [number, Depth])[] = [
  [0.7, 'deep'],
  [0.5, 'standard'],
  [0.3, 'shallow'],
  [0.1, 'minimal'],
];

interface OnsetPlan {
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

export const COMPLETIONS_PER_ROUND = 4;
/** The stage at which coherence has collapsed. No temperature leads there. */
export const TOO_DEEP = 7;
/** The temperatures at which stages 2 to 6 begin. */
const STAGE_STARTS = [0.9, 1, 1.1, 1.2, 1.35];
/** How far a collapse sets the descent back: about one stage at the default range. */
const STEPS_BACK = 3;

export function stageAt(temperature: number): number {
  return 1 + STAGE_STARTS.filter((start) => temperature >= start).length;
}

const lastStep = ({ rounds }: OnsetSettings): number => rounds * COMPLETIONS_PER_ROUND - 1;

/** Rises evenly over the completions of the set number of rounds. */
export function temperatureAt(step: number, settings: OnsetSettings): number {
  const [first, last] = settings.temperatureRange;
  return Math.round(100 * (first + ((last - first) * step) / lastStep(settings))) / 100;
}

export function nextStep(step: number, collapsed: boolean, settings: OnsetSettings): number {
  return collapsed ? Math.max(0, step - STEPS_BACK) : Math.min(lastStep(settings), step + 1);
}

/** How far onset has come. It is saved after every glimpse, so that a stopped onset goes on from there. */
export const descentSchema = z.object({
  /** From 1. */
  round: z.int(),
  /** The place on the ramp of temperatures. */
  step: z.int(),
  /** Onset's own copy of the day's mood, tinted round by round. */
  mood: moodSchema.nullable(),
  /** The mood that the selection was last made from. */
  guide: moodSchema.nullable(),
  /** Of this round so far. */
  completions: z.int(),
  peakTemperature: z.number(),
  capturedBefore: z.int(),
  tones: z.array(moodSchema),
});
export type Descent = z.infer<typeof descentSchema>;

const NEW_ROUND = { completions: 0, peakTemperature: 0, tones: [] };

export function beginDescent(mood: Mood | null): Descent {
  return { ...NEW_ROUND, round: 1, step: 0, mood, guide: mood, capturedBefore: 0 };
}

export function nextRound(descent: Descent, captured: number): Descent {
  const mood = descent.mood && tint(descent.mood, descent.tones);
  const guide = mood && descent.guide && guidingMood(descent.guide, mood);
  return { ...descent, ...NEW_ROUND, round: descent.round + 1, mood, guide, capturedBefore: captured };
}
