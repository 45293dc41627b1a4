import type { OnsetSettings } from '../../contract/onset-settings.ts';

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
