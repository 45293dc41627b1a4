import { LullError } from '../contract/errors.ts';
import type { Answer } from './ask.ts';

/** A model that begins with this many unusable replies is not asked for more. */
const PATIENCE = 4;

export interface Tally {
  readonly count: (answer: Answer<unknown>) => void;
  /** Fails the step if no reply was usable, and otherwise says how many were not. */
  readonly finish: () => string | undefined;
}

/** Keeps track of one step's replies, so that a stray bad one is borne and a model that gives only those is not. */
export function startTally(): Tally {
  const problems: string[] = [];
  let replies = 0;
  const failIfAllBad = (): void => {
    if (problems.length === replies && problems[0] !== undefined) throw new LullError(problems[0]);
  };
  return {
    count(answer) {
      replies += 1;
      if (!answer.ok) problems.push(answer.problem);
      if (replies === PATIENCE) failIfAllBad();
    },
    finish() {
      failIfAllBad();
      return problems.length === 0
        ? undefined
        : `${problems.length} of ${replies} replies were unusable. ${problems[0]}`;
    },
  };
}
