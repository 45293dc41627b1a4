import { statSync } from 'node:fs';
import { changesByOthers } from '../../journal/open.ts';
import type { Journal } from '../../journal/sql.ts';
import type { Shell } from '../shell.ts';

/** Only while the window is open. */
const CHECK_EVERY_MS = 1000;

/** Null stands for what cannot be read, which is a state like any other here; the status says why. */
interface Stamp {
  /** A restored journal has a new connection, which counts afresh. */
  readonly journal: Journal | null;
  readonly changes: number | null;
  readonly settingsMs: number | null;
}

/**
 * Tells the window when another process has written to the journal, or the settings have changed. SQLite does not
 * say which process it was, so the window also hears of its own jobs, and must not answer with another of them.
 */
export function watchOutsideChanges({ home, session, events, loop, window }: Shell): void {
  let seen: Stamp | null = null;
  let timer: NodeJS.Timeout | undefined;

  function stamp(): Stamp {
    const journal = orNull(session.journal);
    return {
      journal,
      changes: journal && orNull(() => changesByOthers(journal)),
      settingsMs: orNull(() => statSync(home.settingsFile).mtimeMs),
    };
  }

  function check(): void {
    if (!seen) return;
    const before = seen;
    seen = stamp();
    // The loop applies new exclusions.
    if (seen.settingsMs !== before.settingsMs) void loop.poll();
    else if (seen.journal === before.journal && seen.changes === before.changes) return;
    window.send({ type: 'journal-changed' });
    events.emit('status');
  }

  window.events.on('opened', () => {
    seen = stamp();
    timer = setInterval(check, CHECK_EVERY_MS);
  });
  window.events.on('closed', () => {
    seen = null;
    clearInterval(timer);
  });
  events.on('job-ended', check);
}

function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}
