import type { Phase } from '../contract/cycle.ts';
import type { Budget } from '../contract/model.ts';
import { imagination } from './dreaming/imagination.ts';
import { integration } from './dreaming/integration.ts';
import { replay } from './dreaming/replay.ts';
import { returnToWaking } from './dreaming/return.ts';
import { capturedTonight, onset } from './onset/onset.ts';
import { allowanceOf, withinAllowance } from './share.ts';
import type { Sleeper } from './sleeper.ts';
import type { StepResult } from './steps.ts';
import { startTally } from './tally.ts';

const PHASES: Readonly<Record<Phase, (sleeper: Sleeper) => Promise<StepResult>>> = {
  onset,
  replay,
  imagination,
  integration,
  return: returnToWaking,
};

export interface CycleInput extends Omit<Sleeper, 'allowance' | 'tally'> {
  readonly budget: Pick<Budget, 'spent'>;
}

/** Runs a phase, or what is left of it, within its part of the cycle's budget. The user's return is the alarm. */
export async function runPhase(phase: Phase, input: CycleInput): Promise<StepResult> {
  const { cycle, notebook, settings, signal } = input;
  const allowance = allowanceOf(phase, cycle, settings);
  const model = withinAllowance(input, allowance, notebook);
  // At once, since a worker that is slow to stop is killed.
  const onAlarm = (): void =>
    notebook.emit({ type: 'alarm-abort', saved: capturedTonight(input), cost: notebook.spent() });
  signal.addEventListener('abort', onAlarm);
  try {
    return await PHASES[phase]({ ...input, model, allowance, tally: startTally() });
  } finally {
    signal.removeEventListener('abort', onAlarm);
  }
}
