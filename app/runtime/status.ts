import type { Context } from '../actions/context.ts';
import { countUnread } from '../actions/review/morning.ts';
import { localDate } from '../contract/dates.ts';
import { messageOf } from '../contract/errors.ts';
import type { Status } from '../contract/status.ts';
import { readSettings } from '../home/settings-file.ts';
import { folderStatuses } from '../journal/notes/folders.ts';
import { changesByOthers, changesByUs } from '../journal/open.ts';
import { readSchedule } from '../journal/upkeep/schedule.ts';
import { faultsOf, openNotices, recentRuns } from '../journal/upkeep/status.ts';
import type { Explanation } from '../schedule/explain.ts';
import { activePause } from '../schedule/state.ts';
import type { RunningJob } from './jobs/runner.ts';
import type { Outlook } from './loop.ts';
import type { Services } from './services.ts';

const RUNS_SHOWN = 20;

/** The status without its readings of the machine: all that the tray needs. */
export type Summary = Omit<Status, 'idleSources' | 'power'>;

type Stored = Pick<Status, 'unread' | 'folders' | 'runs' | 'notices' | 'unmatchedExclusions'>;
type Source = Pick<Services, 'home' | 'session'>;

/** Gives a function that sums up how things stand. It is cheap while nothing changes, and never throws. */
export function createSummary({
  home,
  session,
}: Source): (outlook: Outlook, running: RunningJob[]) => Summary {
  let cache: { journal: unknown; key: string; stored: Stored } | undefined;

  function readStored(context: Context): Stored {
    const { journal, settings, folders } = context;
    const key = JSON.stringify([
      changesByOthers(journal),
      changesByUs(journal),
      localDate(context.now()),
      settings,
      folders,
    ]);
    if (cache?.journal !== journal || cache.key !== key) {
      const stored = {
        unread: countUnread(context),
        folders: folderStatuses(journal, folders),
        runs: recentRuns(journal, RUNS_SHOWN),
        notices: openNotices(journal),
        unmatchedExclusions: faultsOf(journal, 'exclusions'),
      };
      cache = { journal, key, stored };
    }
    return cache.stored;
  }

  return (outlook, running) => {
    const always = { dataFolder: home.root, progress: running[0]?.progress ?? null };
    try {
      const context = session.context();
      const stored = readStored(context);
      const pause = activePause(readSchedule(context.journal), context.now());
      return {
        ...always,
        ...stored,
        ...headline(outlook, running, stored, pause !== null),
        pause,
        settingsProblem: null,
      };
    } catch (error) {
      return {
        ...always,
        state: 'trouble',
        reason: messageOf(error),
        next: 'Lull carries on by itself once this is put right.',
        settingsProblem: settingsProblem(home.settingsFile),
        pause: null,
        unread: 0,
        folders: [],
        runs: [],
        notices: [],
        unmatchedExclusions: [],
      };
    }
  };
}

function headline(
  outlook: Outlook,
  running: RunningJob[],
  stored: Stored,
  isPaused: boolean,
): Explanation & Pick<Status, 'state'> {
  const { reason, next } = outlook;
  if (running.some(({ name }) => name === 'dream')) {
    return { state: 'dreaming', reason: 'Dreaming.', next: 'What it finds will be in the morning.' };
  }
  if (running.some(({ name }) => name === 'sleep')) {
    return {
      state: 'dreaming',
      reason: 'The model is at work.',
      next: 'What it finds will be in the morning.',
    };
  }
  if (outlook.isTroubled) return { state: 'trouble', reason, next };
  const trouble = troubleIn(stored);
  // A pause must never be hidden, or the user would not know to resume.
  if (trouble !== null)
    return { state: 'trouble', reason: isPaused ? `${reason} ${trouble}` : trouble, next };
  return { state: stored.unread > 0 ? 'unread' : 'resting', reason, next };
}

function troubleIn({ folders, runs, notices }: Stored): string | null {
  const lastDream = runs.find(
    ({ name, outcome }) => (name === 'dream' || name === 'catch-up') && outcome !== 'skipped',
  );
  return (
    folders.find(({ problem }) => problem !== null)?.problem ??
    (lastDream?.outcome === 'failed' ? `The last dream failed. ${lastDream.reason ?? ''}` : null) ??
    notices[0]?.message ??
    null
  );
}

function settingsProblem(file: string): string | null {
  try {
    readSettings(file);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
