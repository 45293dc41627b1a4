import { type Phase, phaseSchema } from '../contract/cycle.ts';
import {
  type Budget,
  type Cost,
  estimateTokens,
  type Model,
  OverBudget,
  tokensToReserve,
} from '../contract/model.ts';
import type { OnsetSettings } from '../contract/onset-settings.ts';
import { planOnset } from './onset/depth.ts';
import type { CycleSoFar } from './sleeper.ts';
import type { StepResult } from './steps.ts';
import type { Notebook } from './thought.ts';

/** Second opinions are also given by day, so the cycle leaves them this part of what it finds. */
const DAYTIME_SHARE = 0.1;
/** How the phases after onset divide what it leaves. Each also gets a part of what earlier ones did not use. */
const WEIGHTS = { replay: 30, imagination: 33, integration: 32, return: 5 };

/** A call was not made, or was broken off, because its phase has used up its part of the budget. */
class ShareSpent extends Error {}

const eachOf = (amount: (unit: keyof Cost) => number): Cost => ({
  tokens: Math.max(0, Math.floor(amount('tokens'))),
  seconds: Math.max(0, amount('seconds')),
});

export function cycleBudget(left: Cost): Cost {
  return eachOf((unit) => left[unit] * (1 - DAYTIME_SHARE));
}

/** The most notes that a cycle replays, and drafts that it writes. What onset would have cost buys six more. */
export function breadthOf({ enabled }: OnsetSettings): number {
  return enabled ? 10 : 16;
}

/** What a phase may spend, given what the phases before it did. */
export function allowanceOf(
  phase: Phase,
  { budget, depth, earlier }: CycleSoFar,
  settings: OnsetSettings,
): Cost {
  if (phase === 'onset') {
    const { tokens, seconds } = eachOf((unit) => budget[unit] * settings.budgetFraction);
    return { tokens, seconds: Math.min(seconds, planOnset(depth, settings).seconds) };
  }
  const weightToCome = phaseSchema.options
    .slice(phaseSchema.options.indexOf(phase))
    .reduce((sum, next) => sum + (next === 'onset' ? 0 : WEIGHTS[next]), 0);
  const left = eachOf((unit) => earlier.reduce((rest, { cost }) => rest - cost[unit], budget[unit]));
  return eachOf((unit) => (left[unit] * WEIGHTS[phase]) / weightToCome);
}

/** Holds a model to a phase's allowance, across stops and crashes: a call is booked at its worst case first. */
export function withinAllowance(
  { model, budget }: { readonly model: Model; readonly budget: Pick<Budget, 'spent'> },
  allowance: Cost,
  notebook: Pick<Notebook, 'spent' | 'charge'>,
): Model {
  async function charged<Result>(
    tokens: number,
    signal: AbortSignal,
    call: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    const left = eachOf((unit) => allowance[unit] - notebook.spent()[unit]);
    if (tokens > left.tokens || left.seconds === 0) throw new ShareSpent();
    const before = budget.spent();
    const deadline = AbortSignal.timeout(Math.ceil(left.seconds * 1000));
    notebook.charge({ tokens, seconds: 0 });
    try {
      return await call(AbortSignal.any([signal, deadline]));
    } catch (error) {
      if (!signal.aborted && (deadline.aborted || error instanceof OverBudget)) throw new ShareSpent();
      throw error;
    } finally {
      const used = eachOf((unit) => budget.spent()[unit] - before[unit]);
      notebook.charge({ tokens: used.tokens - tokens, seconds: Math.min(used.seconds, left.seconds) });
    }
  }

  return {
    name: model.name,
    complete: (request, signal) =>
      charged(tokensToReserve(request), signal, (limited) => model.complete(request, limited)),
    embed: (texts, signal) =>
      charged(estimateTokens(texts.join(' ')), signal, (limited) => model.embed(texts, limited)),
  };
}

/** Gives false if the phase's share ran out before `work` was through. What it wrote until then stands. */
export async function whileShareLasts(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    if (error instanceof ShareSpent) return false;
    throw error;
  }
}

/** How a phase reports work that its share may have cut short. */
export function outcomeOf(work: {
  readonly isWhole: boolean;
  readonly didWork: boolean;
  readonly reason: string | undefined;
}): StepResult {
  if (work.isWhole) return { status: 'done', reason: work.reason };
  return work.didWork
    ? { status: 'done', reason: work.reason ?? 'share_spent' }
    : { status: 'skipped', reason: 'over_budget' };
}
