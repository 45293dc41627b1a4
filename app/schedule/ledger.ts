import { addDays } from 'date-fns/addDays';
import { startOfDay } from 'date-fns/startOfDay';
import { localDate } from '../contract/dates.ts';
import { bootMs, type Clock } from './clock.ts';

/** Smaller corrections of the clock are not worth a write. */
const CLOCK_TOLERANCE_MS = 10_000;

/** What the schedule remembers across restarts, and shares between the app and `lull watch`. */
export interface Ledger {
  /** The setting of the clock that the times below were taken by. */
  readonly bootMs: number;
  readonly writtenMs: number;
  /** The last unattended dream or, before the first, the set-up. The catch-up counts from here. */
  readonly dreamtMs: number | null;
  /** The last unattended attempt, even a failed one. The cooldown counts from here. */
  readonly triedMs: number | null;
  /**
   * The day that is being counted against the cap. Its episodes are all the unattended ones in the journal, less
   * `episodesBefore`; so the count is right however a run has ended.
   */
  readonly day: { readonly date: string; readonly endsMs: number; readonly episodesBefore: number } | null;
  /** `untilMs` is null for a pause that lasts until the user resumes. */
  readonly pause: { readonly untilMs: number | null } | null;
  /** When the user last learnt that a morning was waiting. */
  readonly announcedMs: number | null;
}

export const emptyLedger: Ledger = {
  bootMs: 0,
  writtenMs: 0,
  dreamtMs: null,
  triedMs: null,
  day: null,
  pause: null,
  announcedMs: null,
};

/**
 * Moves the ledger's times along with a clock that was set, so that what was left of a cooldown or a pause
 * is still left. `previous` is the clock at this process's last poll. Gives the same object if nothing moves.
 */
export function followClock(ledger: Ledger, previous: Clock | null, clock: Clock): Ledger {
  const agreesWith = (other: Clock): boolean => Math.abs(bootMs(other) - ledger.bootMs) < CLOCK_TOLERANCE_MS;
  if (agreesWith(clock)) return ledger;

  // Unwatched, a clock set forward looks like time spent switched off. Only a step back gives itself away.
  const wasWatched = previous !== null && agreesWith(previous);
  const stepMs = wasWatched ? bootMs(clock) - ledger.bootMs : Math.min(0, clock.nowMs - ledger.writtenMs);
  // A step forward may bring a new day, so what goes by the calendar follows only a step back.
  const backMs = Math.min(0, stepMs);
  return {
    bootMs: bootMs(clock),
    writtenMs: clock.nowMs,
    triedMs: shift(ledger.triedMs, stepMs),
    pause: ledger.pause && { untilMs: shift(ledger.pause.untilMs, stepMs) },
    dreamtMs: shift(ledger.dreamtMs, backMs),
    announcedMs: shift(ledger.announcedMs, backMs),
    day: ledger.day && { ...ledger.day, endsMs: ledger.day.endsMs + backMs },
  };
}

function shift(timeMs: number | null, byMs: number): number | null {
  return timeMs === null ? null : timeMs + byMs;
}

/** Starts the count towards the first catch-up. */
export function markSetUp(ledger: Ledger, nowMs: number): Ledger {
  return ledger.dreamtMs === null ? { ...ledger, dreamtMs: nowMs } : ledger;
}

export function activePause(ledger: Ledger, nowMs: number): Ledger['pause'] {
  return ledger.pause && (ledger.pause.untilMs ?? Infinity) > nowMs ? ledger.pause : null;
}

/** A day is over once its midnight has come and the date has changed, so travel cannot end one early. */
export function currentDay(ledger: Ledger, nowMs: number, episodeCount: number): NonNullable<Ledger['day']> {
  const date = localDate(nowMs);
  if (ledger.day && (nowMs < ledger.day.endsMs || date === ledger.day.date)) return ledger.day;
  return { date, endsMs: nextMidnightMs(nowMs), episodesBefore: episodeCount };
}

export function nextMidnightMs(nowMs: number): number {
  return startOfDay(addDays(nowMs, 1)).getTime();
}

export function beginDream(ledger: Ledger, nowMs: number, episodeCount: number): Ledger {
  return { ...ledger, triedMs: nowMs, day: currentDay(ledger, nowMs, episodeCount) };
}

/** Only for a dream that went well: one that failed leaves the catch-up due. */
export function finishDream(ledger: Ledger): Ledger {
  return { ...ledger, dreamtMs: ledger.triedMs };
}

export function wasAnnouncedToday(ledger: Ledger, nowMs: number): boolean {
  return ledger.announcedMs !== null && localDate(ledger.announcedMs) >= localDate(nowMs);
}
