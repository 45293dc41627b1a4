import { writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { DAY_MS, localDate } from '../../app/contract/dates.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import { calls, type Input, type JobName, type Output, type QueryName } from '../../app/contract/ipc.ts';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { allFragmentIds, readResonances } from '../../app/journal/cards/fragments.ts';
import { jobActions } from '../../app/runtime/jobs/actions.ts';
import { queryActions } from '../../app/runtime/queries.ts';
import { openSession } from '../../app/runtime/session.ts';
import { sampleNotes, scratchFolder } from './scratch.ts';

const actions = { ...queryActions, ...jobActions };

/** Lull's real actions over a real data folder, with a clock that the test moves. Its shortcuts give cards as the command's JSON does. */
export function startLull({ notes = sampleNotes(), settings = {} } = {}) {
  const home = homeAt(scratchFolder());
  writeFileSync(home.settingsFile, JSON.stringify({ notes: [notes], ...settings }));
  let nowMs = new Date().setHours(12, 0, 0, 0);
  const session = openSession(home, () => nowMs++);
  onTestFinished(session.close);

  // As in the window's worker.
  const lastReads = new Map();
  const call = async <Name extends JobName | QueryName>(name: Name, input?: Input<Name>) => {
    const output = await session.guard(() =>
      actions[name]({ ...session.context(), lastReads }, input, unwatched),
    );
    return calls[name].output.parse(output) as Output<Name>;
  };
  let seed = 0;
  return {
    home,
    notes,
    session,
    call,
    today: () => localDate(nowMs),
    passDays: (days: number) => void (nowMs += days * DAY_MS),
    async dream(episodes = 1) {
      const found = [];
      while (episodes-- > 0)
        found.push(...(await call('dream', { trigger: 'asked', seed: ++seed })).resonances.map(toJson));
      return found;
    },
    async morning(more = false) {
      const morning = await call('openMorning', { more });
      return { ...morning, fragments: morning.fragments.map(toJson) };
    },
    all: () =>
      readResonances(session.journal(), allFragmentIds(session.journal(), session.context().folders)).map(
        toJson,
      ),
  };
}

export const idsOf = (fragments: readonly { id: number }[]) => fragments.map(({ id }) => id);
