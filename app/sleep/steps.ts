import { LullError, messageOf } from '../contract/errors.ts';
import { OverBudget } from '../contract/model.ts';
import type { StepReport } from '../contract/sleep.ts';

export type StepResult =
  | { readonly status: 'done'; readonly reason?: string }
  | { readonly status: 'skipped'; readonly reason: string };

/** A step stores its work as it goes and knows what it has already done, so running it again repeats nothing. */
export interface Step<Input> {
  readonly name: string;
  /** Earlier steps without which this one is pointless. It is skipped if one of them was left unfinished. */
  readonly needs: readonly string[];
  /** Throws to fail. */
  readonly run: (input: Input) => Promise<StepResult>;
}

const OVER_BUDGET = 'over_budget';

/** Runs the steps in the order given, one at a time since they share one model, and reports on every one. */
export async function runSteps<Input>(
  steps: readonly Step<Input>[],
  input: Input,
  signal: AbortSignal,
  onReport: (report: StepReport) => void,
): Promise<StepReport[]> {
  const reports: StepReport[] = [];
  /** For each step that was left unfinished, the reason to give for those that need it. */
  const unfinished = new Map<string, string>();
  for (const step of steps) {
    const [blocked] = step.needs.flatMap((name) => unfinished.get(name) ?? []);
    const report: StepReport =
      blocked === undefined || signal.aborted
        ? await attempt(step, input, signal)
        : { name: step.name, status: 'skipped', reason: blocked };
    if (report.reason === OVER_BUDGET) unfinished.set(step.name, OVER_BUDGET);
    else if (blocked !== undefined || report.status === 'failed') {
      unfinished.set(step.name, `needs_${step.name.replaceAll('-', '_')}`);
    }
    reports.push(report);
    onReport(report);
  }
  return reports;
}

async function attempt<Input>(
  { name, run }: Step<Input>,
  input: Input,
  signal: AbortSignal,
): Promise<StepReport> {
  try {
    signal.throwIfAborted();
    const { status, reason = null } = await run(input);
    return { name, status, reason };
  } catch (error) {
    if (signal.aborted) return { name, status: 'stopped', reason: null };
    if (error instanceof OverBudget) return { name, status: 'skipped', reason: OVER_BUDGET };
    return {
      name,
      status: 'failed',
      reason: messageOf(error),
      ...(!(error instanceof LullError) && { isFault: true }),
    };
  }
}
