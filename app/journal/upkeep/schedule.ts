import { z } from 'zod';
import { emptySchedule, type ScheduleState } from '../../schedule/state.ts';
import { execute, flagColumn, selectNumbers, selectOne, transact, type Journal } from '../sql.ts';

const scheduleRow = z.object({
  boot_ms: z.number(),
  written_ms: z.number(),
  dreamt_ms: z.number().nullable(),
  tried_ms: z.number().nullable(),
  day_date: z.string().nullable(),
  day_ends_ms: z.number(),
  day_episodes_before: z.number(),
  paused: flagColumn,
  paused_until_ms: z.number().nullable(),
  announced_ms: z.number().nullable(),
});

export function readSchedule(journal: Journal): ScheduleState {
  const row = selectOne(journal, scheduleRow, 'SELECT * FROM schedule');
  if (!row) return emptySchedule;
  return {
    bootMs: row.boot_ms,
    writtenMs: row.written_ms,
    dreamtMs: row.dreamt_ms,
    triedMs: row.tried_ms,
    day:
      row.day_date === null
        ? null
        : { date: row.day_date, endsMs: row.day_ends_ms, episodesBefore: row.day_episodes_before },
    pause: row.paused ? { untilMs: row.paused_until_ms } : null,
    announcedMs: row.announced_ms,
  };
}

export function countUnattendedEpisodes(journal: Journal): number {
  return selectNumbers(journal, `SELECT count(*) FROM episodes WHERE trigger <> 'asked'`)[0] ?? 0;
}

export function writeSchedule(journal: Journal, state: ScheduleState, nowMs: number): void {
  const { bootMs, dreamtMs, triedMs, day, pause, announcedMs } = state;
  execute(
    journal,
    `REPLACE INTO schedule VALUES
       (1, @bootMs, @nowMs, @dreamtMs, @triedMs, @date, @endsMs,
        @episodesBefore, @isPaused, @untilMs, @announcedMs)`,
    {
      bootMs,
      nowMs,
      dreamtMs,
      triedMs,
      announcedMs,
      ...(day ?? { date: null, endsMs: 0, episodesBefore: 0 }),
      isPaused: pause !== null,
      untilMs: pause?.untilMs ?? null,
    },
  );
}

/**
 * Applies `change` atomically, and says whether it changed anything. It is tried first without a lock: one that
 * gives back the same state costs no write, and waits for no other process.
 */
export function changeSchedule(
  journal: Journal,
  nowMs: number,
  change: (state: ScheduleState) => ScheduleState,
): boolean {
  const changed = (): ScheduleState | null => {
    const before = readSchedule(journal);
    const after = change(before);
    return after === before ? null : after;
  };
  if (!changed()) return false;
  return transact(journal, () => {
    const state = changed();
    if (state) writeSchedule(journal, state, nowMs);
    return state !== null;
  });
}
