import type { Context } from '../../actions/context.ts';
import { exclusionsOf, type OpenFolder } from '../../actions/read/open-folder.ts';
import { LullError } from '../../contract/errors.ts';
import type { Budget, Model } from '../../contract/model.ts';
import type { Random } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { readSettings } from '../../home/settings-file.ts';
import { excludedVersionOf } from '../../journal/notes/folders.ts';
import type { Asker } from '../ask.ts';
import type { Step } from '../steps.ts';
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

/** Well within the shortest wait for a busy server, after which a call sends its notes again. */
const CHECK_EVERY_MS = 500;

/**
 * A night works on the notes as they were read at its start. This ends it, before, during and after each call of the
 * model, if any process has changed the exclusions or found another note excluded since.
 */
export function guardExclusions(
  context: Context,
  model: Model,
  budget: Budget,
): Pick<Night, 'model' | 'budget' | 'signal'> {
  const { journal, home, folders } = context;
  const stampOf = (settings: Context['settings']): string =>
    JSON.stringify([exclusionsOf({ ...context, settings }), excludedVersionOf(journal, folders)]);
  const before = stampOf(context.settings);
  const changed = new AbortController();
  function check(): void {
    if (stampOf(readSettings(home.settingsFile)) !== before)
      changed.abort(new LullError('The exclusions have changed.'));
    changed.signal.throwIfAborted();
  }
  function checkMeanwhile(): void {
    try {
      check();
    } catch {
      // A change has stopped the call by its signal. Any other fault is met again by the check after it.
    }
  }
  async function guarded<Result>(call: () => Promise<Result>): Promise<Result> {
    check();
    const timer = setInterval(checkMeanwhile, CHECK_EVERY_MS);
    const result = await call().finally(() => clearInterval(timer));
    check();
    return result;
  }
  const guard = ({ name, complete, embed }: Model): Model => ({
    name,
    complete: (request, signal) => guarded(() => complete(request, signal)),
    embed: (texts, signal) => guarded(() => embed(texts, signal)),
  });
  return {
    signal: changed.signal,
    model: guard(model),
    budget: { ...budget, within: (account) => guard(budget.within(account)) },
  };
}
