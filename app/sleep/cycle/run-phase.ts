import type { Phase } from '../../contract/cycle.ts';
import type { Budget } from '../../contract/model.ts';
import { countReplies } from '../ask.ts';
import { depthFor } from '../onset/descent.ts';
import { capturedTonight, onset, onsetAllowance } from '../onset/onset.ts';
import type { StepResult } from '../steps.ts';
import { allowanceOf, cycleBudget, phaseAccount } from './budget.ts';
import { imagination } from './imagination.ts';
import { integration } from './integration.ts';
import type { CycleSoFar, PhaseContext } from './phase.ts';
import { replay } from './replay.ts';
import { returnToWaking } from './return.ts';

const PHASES: Readonly<Record<Phase, (phase: PhaseContext) => Promise<StepResult>>> = {
  onset,
  replay,
  imagination,
  integration,
  return: returnToWaking,
};

/** What a cycle that begins now may spend, and how deep its onset goes. */
export function planCycle(budget: Budget): Pick<CycleSoFar, 'budget' | 'depth'> {
  return { depth: depthFor(budget.left(), budget.daily), budget: cycleBudget(budget.left()) };
}

export interface CycleInput extends Omit<PhaseContext, 'allowance' | 'replies' | 'model'> {
  readonly budget: Pick<Budget, 'within'>;
}

/** Runs a phase, or what is left of it, within its part of the cycle's budget. The user's return is the alarm. */
export async function runPhase(phase: Phase, input: CycleInput): Promise<StepResult> {
  const { cycle, notebook, settings, signal } = input;
  const allowance = phase === 'onset' ? onsetAllowance(cycle, settings) : allowanceOf(phase, cycle);
  const model = input.budget.within(phaseAccount(allowance, notebook));
  // At once, since a worker that is slow to stop is killed.
  const onAlarm = (): void =>
    notebook.emit({ type: 'alarm-abort', saved: capturedTonight(input), cost: notebook.spent() });
  signal.addEventListener('abort', onAlarm);
  try {
    return await PHASES[phase]({ ...input, model, allowance, replies: countReplies() });
  } finally {
    signal.removeEventListener('abort', onAlarm);
  }
}
