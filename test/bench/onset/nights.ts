import { mkdirSync, writeFileSync } from 'node:fs';
import type { Context } from '../../../app/actions/context.ts';
import { withModel } from '../../../app/actions/model/use.ts';
import { withFolders } from '../../../app/actions/read/folders.ts';
import { DAY_MS, localDate } from '../../../app/contract/dates.ts';
import { seededRandom } from '../../../app/contract/random.ts';
import { unwatched } from '../../../app/contract/work.ts';
import { homeAt } from '../../../app/home/data-folder.ts';
import { listCycles } from '../../../app/journal/sleep/cycles.ts';
import { jobActions } from '../../../app/runtime/jobs/actions.ts';
import { openSession } from '../../../app/runtime/session.ts';
import { cycleSteps } from '../../../app/sleep/night/cycle.ts';
import { loadPrompts } from '../../../app/sleep/night/prompt-files.ts';
import { runSteps } from '../../../app/sleep/steps.ts';

const EPISODES_PER_NIGHT = 2;

/** A Lull of its own for one side of the comparison. Its nights so far are in its journal, so it can be run again. */
export function openArm(folder: string, settings: object, onset: boolean) {
  mkdirSync(folder, { recursive: true });
  const home = homeAt(folder);
  // Only tokens are to limit either side, so that a slow machine gives the result of a fast one.
  const unhurried = {
    dailySeconds: 86_400,
    modelTimeoutSeconds: 3600,
    onset: { enabled: onset, maxSeconds: 3600 },
  };
  writeFileSync(home.settingsFile, JSON.stringify({ ...settings, ...unhurried }));
  let nowMs = Date.now();
  const session = openSession(home, () => nowMs++);
  const cycles = () => listCycles(session.journal(), session.context().folders);
  return {
    context: session.context,
    close: session.close,
    nights: () => cycles().filter(({ ended }) => ended),
    async sleep(night: number) {
      const firstMs = cycles()[0]?.startedMs ?? new Date().setHours(12, 0, 0, 0);
      nowMs = firstMs + night * DAY_MS;
      await sleepThrough(session.context(), night);
    },
  };
}

export type Arm = ReturnType<typeof openArm>;

/** The floor and then the cycle, without light sleep: both sides have no mood, and the same seed. */
async function sleepThrough(context: Context, seed: number) {
  for (let episode = 0; episode < EPISODES_PER_NIGHT; episode++) {
    await jobActions.dream(
      context,
      { trigger: 'asked', seed: seed * EPISODES_PER_NIGHT + episode },
      unwatched,
    );
  }
  await withModel(context, unwatched, (model, budget) =>
    withFolders(context, unwatched, (folders) => {
      const night = {
        ...unwatched,
        context,
        folders,
        model,
        budget,
        prompts: loadPrompts(null),
        random: seededRandom(seed),
        trigger: 'asked' as const,
        date: localDate(context.now()),
        day: null,
        writing: { day: null, passages: [], problems: [] },
      };
      return runSteps(cycleSteps(), night, night.signal, ({ name, status, reason }) => {
        if (status === 'failed') throw new Error(`${name} failed: ${reason}`);
      });
    }),
  );
}
