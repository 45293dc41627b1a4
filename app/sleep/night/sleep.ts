import { randomInt } from 'node:crypto';
import type { Context } from '../../actions/context.ts';
import { alsoStoppedBy, LEASES, withLease } from '../../actions/leases.ts';
import { withModel } from '../../actions/model/use.ts';
import { requireNotes, withFolders } from '../../actions/read/folders.ts';
import type { SleepReport } from '../../contract/calls/model.ts';
import { lastDreamableDay, nightDate } from '../../contract/dates.ts';
import type { Input } from '../../contract/ipc.ts';
import { seededRandom } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { allFragmentIds, readFragments, readIdeas } from '../../journal/cards/fragments.ts';
import { narrativeOf } from '../../journal/sleep/diary.ts';
import { saveUnattendedNight, unattendedNight, type UnattendedNight } from '../../journal/sleep/model-use.ts';
import { recordRun } from '../../journal/upkeep/status.ts';
import { runSteps } from '../steps.ts';
import { judgeConflicts } from './conflicts.ts';
import { cycleSteps } from './cycle.ts';
import { lightSleep, narrate } from './diary.ts';
import { guardExclusions, type Night, type SleepStep } from './night.ts';
import { giveOpinions } from './opinions.ts';
import { loadPrompts } from './prompt-files.ts';
import { findWriting } from './writing.ts';

export function sleep(context: Context, input: Input<'sleep'>, work: Work): Promise<SleepReport> {
  return withLease(context, { ...LEASES.sleep, waitMs: 0, busy: 'Lull is already asleep.' }, (lost) => {
    const leased = alsoStoppedBy(work, lost);
    const run = (): Promise<SleepReport> => sleepOnce(context, input, leased);
    return input.trigger === 'idle' ? rememberingOutcome(context, leased.signal, run) : run();
  });
}

function sleepOnce(
  context: Context,
  { trigger, today = false }: Input<'sleep'>,
  work: Work,
): Promise<SleepReport> {
  const startMs = context.now();
  return withModel(context, work, (model, budget) =>
    withFolders(context, work, async (open, problems) => {
      // Conversations alone are enough for a diary.
      const folders = context.settings.conversations.length > 0 ? open : requireNotes(open, problems);
      const guard = guardExclusions(context, model, budget);
      const writing = await findWriting(
        context,
        folders,
        lastDreamableDay(startMs, trigger, today),
        work.signal,
      );
      return runNight({
        ...alsoStoppedBy(work, guard.signal),
        context,
        folders,
        model: guard.model,
        budget: guard.budget,
        prompts: loadPrompts(context.home.promptsFolder),
        random: seededRandom(randomInt(2 ** 31)),
        trigger,
        date: nightDate(startMs),
        day: writing.day,
        writing,
      });
    }),
  );
}

async function runNight(night: Night): Promise<SleepReport> {
  const { context, day } = night;
  const { journal } = context;
  const lastIdBefore = allFragmentIds(journal, context.folders).at(-1) ?? 0;
  const opinionIds: number[] = [];
  const graph: readonly SleepStep[] = [
    { name: 'light-sleep', needs: [], run: lightSleep },
    { name: 'second-opinion', needs: [], run: () => giveOpinions(night, (id) => opinionIds.push(id)) },
    { name: 'conflicts', needs: [], run: judgeConflicts },
    { name: 'narrative', needs: ['light-sleep'], run: narrate },
    ...cycleSteps(),
  ];
  const steps = await runSteps(graph, night, night.signal, ({ name, status, reason }) =>
    recordRun(journal, { name, atMs: context.now(), outcome: status, reason }),
  );
  const newIds = allFragmentIds(journal, context.folders).filter((id) => id > lastIdBefore);
  return {
    steps,
    day,
    narrative: day && (narrativeOf(journal, day)?.text ?? null),
    fragments: readIdeas(journal, newIds),
    opinions: readFragments(journal, opinionIds),
    ...night.budget.spent(),
  };
}

/** Keeps what `isSleepDue` needs to know. A run counts as failed until it is known not to be, in case it crashes. */
async function rememberingOutcome(
  { journal, now }: Context,
  signal: AbortSignal,
  run: () => Promise<SleepReport>,
): Promise<SleepReport> {
  const date = nightDate(now());
  const failuresBefore = unattendedNight(journal, date)?.failures ?? 0;
  const remember = (outcome: UnattendedNight['outcome']): void =>
    saveUnattendedNight(journal, date, {
      outcome,
      failures: failuresBefore + Number(outcome === 'failed'),
      atMs: now(),
    });
  // At once, since a worker that is slow to stop is killed.
  const onStop = (): void => remember('stopped');
  signal.throwIfAborted();
  signal.addEventListener('abort', onStop);
  try {
    remember('failed');
    const report = await run();
    if (report.steps.some(({ status }) => status === 'stopped')) remember('stopped');
    else if (!signal.aborted && report.steps.every(({ status }) => status !== 'failed')) remember('done');
    return report;
  } finally {
    signal.removeEventListener('abort', onStop);
  }
}
