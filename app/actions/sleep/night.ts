import type { Budget } from '../../contract/model.ts';
import type { Random } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import type { Asker } from '../../cycle/ask.ts';
import type { Step } from '../../cycle/steps.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../folders.ts';
import type { Writing } from './writing.ts';

/** What every step of sleep is given. */
export interface Night extends Asker {
  readonly context: Context;
  readonly report: Work['report'];
  /** Read once, before the first step. */
  readonly folders: readonly OpenFolder[];
  readonly budget: Budget;
  readonly random: Random;
  readonly trigger: 'idle' | 'asked';
  /** The date of the last 02:00, by which "once a day" is counted. */
  readonly date: string;
  /** The day whose writing is dreamt, or null if nothing has been written. */
  readonly day: string | null;
  readonly writing: Writing;
}

export type SleepStep = Step<Night>;
