import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { JobName } from '../contract/ipc.ts';
import { changesByOthers } from '../journal/open.ts';
import type { Services } from '../runtime/services.ts';
import type { AppWindow } from './window.ts';

/** Only while the window is open. */
const CHECK_EVERY_MS = 1000;
/** The window is told once, at their end, and not after each of their writes. */
const WRITING_JOBS: ReadonlySet<string> = new Set(['dream', 'refresh', 'sleep']);

export interface OutsideChanges {
  /** Runs one of the window's own calls. Telling the window of what that changes would only make it ask again. */
  readonly ignoring: <T>(call: () => Promise<T>) => Promise<T>;
}

/** Tells the window when a job, the command line or an editor has changed the journal or the settings. */
export function watchOutsideChanges(
  { home, session, jobs, events }: Services,
  window: AppWindow,
): OutsideChanges {
  let seen: Record<'journal' | 'settings', number | null> = { journal: null, settings: null };
  let ownCalls = 0;
  let timer: NodeJS.Timeout | undefined;

  function stamp(): typeof seen {
    return {
      journal: orNull(() => changesByOthers(session.journal())),
      settings: orNull(() => statSync(home.settingsFile).mtimeMs),
    };
  }

  function tell(): void {
    seen = stamp();
    window.send({ type: 'journal-changed' });
    events.emit('status');
  }

  function check(): void {
    if (ownCalls > 0 || jobs.running().some(({ name }) => WRITING_JOBS.has(name))) return;
    if (!isDeepStrictEqual(stamp(), seen)) tell();
  }

  window.events.on('opened', () => {
    seen = stamp();
    timer = setInterval(check, CHECK_EVERY_MS);
  });
  window.events.on('closed', () => clearInterval(timer));
  events.on('job-ended', (name: JobName) => {
    if (WRITING_JOBS.has(name)) tell();
  });

  return {
    async ignoring(call) {
      check();
      ownCalls += 1;
      try {
        return await call();
      } finally {
        ownCalls -= 1;
        // Not the settings' stamp: an edit made during the call must still be told.
        seen = { ...seen, journal: stamp().journal };
      }
    },
  };
}

/** That something cannot be read is a state like any other here; the status says why. */
function orNull(read: () => number): number | null {
  try {
    return read();
  } catch {
    return null;
  }
}
