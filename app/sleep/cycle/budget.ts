import { phaseSchema, type Phase } from '../../contract/cycle.ts';
import { costBy, OverBudget, type Account, type Cost } from '../../contract/model.ts';
import type { OnsetSettings } from '../../contract/settings.ts';
import type { StepResult } from '../steps.ts';
import type { CycleSoFar, Notebook } from './phase.ts';

/** Second opinions are also given by day, so the cycle leaves them this part of what it finds. */
const DAYTIME_SHARE = 0.1;
/** How the phases after onset divide what it leaves. Each also gets a part of what earlier ones did not use. */
const WEIGHTS = { replay: 30, imagination: 33, integration: 32, return: 5 };

/** In whole tokens, and never below zero. */
export function spendableCostBy(amount: (unit: keyof Cost) => number): Cost {
  const { tokens, seconds } = costBy((unit) => Math.max(0, amount(unit)));
  return { tokens: Math.floor(tokens), seconds };
}

export function cycleBudget(left: Cost): Cost {
  return spendableCostBy((unit) => left[unit] * (1 - DAYTIME_SHARE));
}

/** The most notes that a cycle replays, and drafts that it writes. What onset would have cost buys six more. */
export function breadthOf({ enabled }: OnsetSettings): number {
  return enabled ? 10 : 16;
}

/** What a phase after onset may spend, given what the phases before it did. */
export function allowanceOf(phase: Exclude<Phase, 'onset'>, { budget, earlier }: CycleSoFar): Cost {
  const weightToCome = phaseSchema.options
    .slice(phaseSchema.options.indexOf(phase))
    .reduce((sum, next) => sum + (next === 'onset' ? 0 : WEIGHTS[next]), 0);
  const left = spendableCostBy((unit) => earlier.reduce((rest, { cost }) => rest - cost[unit], budget[unit]));
  return spendableCostBy((unit) => (left[unit] * WEIGHTS[phase]) / weightToCome);
}

/** A phase's allowance as an account. Seconds are booked only afterwards, so that a crash does not cost all of them. */
export function phaseAccount(allowance: Cost, notebook: Pick<Notebook, 'spent' | 'charge'>): Account {
  return {
    left() {
      const spent = notebook.spent();
      return spendableCostBy((unit) => allowance[unit] - spent[unit]);
    },
    reserve({ tokens }) {
      notebook.charge({ tokens, seconds: 0 });
      return (used) => notebook.charge({ tokens: used.tokens - tokens, seconds: used.seconds });
    },
  };
}

/** Gives false if the phase's share ran out before `work` was through. What it wrote until then stands. */
export async function whileBudgetLasts(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof OverBudget) return false;
    throw error;
  }
}

/** How a phase reports work that its share may have cut short. */
export function stepResultOf(work: {
  readonly isWhole: boolean;
  readonly didWork: boolean;
  readonly reason: string | undefined;
}): StepResult {
  if (work.isWhole) return { status: 'done', reason: work.reason };
  return work.didWork
    ? { status: 'done', reason: work.reason ?? 'share_spent' }
    : { status: 'skipped', reason: 'over_budget' };
}
