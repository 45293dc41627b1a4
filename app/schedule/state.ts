import { addDays } from 'date-fns/addDays';
import { startOfDay } from 'date-fns/startOfDay';
import { localDate } from '../contract/dates.ts';

/** A moment on two clocks. Where they disagree about how much time has passed, the wall clock was set. */
export interface Clock {
  readonly nowMs: number;
  /** Since the machine started, time asleep included. */
  readonly uptimeMs: number;
}

/** When the machine started, by the wall clock as it is set now. */
function bootMs(clock: Clock): number {
  return Math.round(clock.nowMs - clock.uptimeMs);
}

/** Smaller corrections of the clock are not worth a write. */
const CLOCK_TOLERANCE_MS = 10_000;

/** What the schedule remembers across restarts, and shares between the app and `lull watch`. */
export interface ScheduleState {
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

export const emptySchedule: ScheduleState = {
  bootMs: 0,
  writtenMs: 0,
  dreamtMs: null,
  triedMs: null,
  day: null,
  pause: null,
  announcedMs: null,
};

/**
 * Moves the state's times along with a clock that was set, so that what was left of a cooldown or a pause
 * is still left. `previous` is the clock at this process's last poll. Gives the same object if nothing moves.
 */
export function followClock(state: ScheduleState, previous: Clock | null, clock: Clock): ScheduleState {
  const agreesWith = (other: Clock): boolean => Math.abs(bootMs(other) - state.bootMs) < CLOCK_TOLERANCE_MS;
  if (agreesWith(clock)) return state;

  // Unwatched, a clock set forward looks like time spent switched off. Only a step back gives itself away.
  const wasWatched = previous !== null && agreesWith(previous);
  const stepMs = wasWatched ? bootMs(clock) - state.bootMs : Math.min(0, clock.nowMs - state.writtenMs);
  // A step forward may bring a new day, so what goes by the calendar follows only a step back.
  const backMs = Math.min(0, stepMs);
  return {
    bootMs: bootMs(clock),
    writtenMs: clock.nowMs,
    triedMs: shift(state.triedMs, stepMs),
    pause: state.pause && { untilMs: shift(state.pause.untilMs, stepMs) },
    dreamtMs: shift(state.dreamtMs, backMs),
    announcedMs: shift(state.announcedMs, backMs),
    day: state.day && { ...state.day, endsMs: state.day.endsMs + backMs },
  };
}

function shift(timeMs: number | null, byMs: number): number | null {
  return timeMs === null ? null : timeMs + byMs;
}

/** Starts the count towards the first catch-up. */
export function markSetUp(state: ScheduleState, nowMs: number): ScheduleState {
  return state.dreamtMs === null ? { ...state, dreamtMs: nowMs } : state;
}

export function activePause(state: ScheduleState, nowMs: number): ScheduleState['pause'] {
  return state.pause && (state.pause.untilMs ?? Infinity) > nowMs ? state.pause : null;
}

/** A day is over once its midnight has come and the date has changed, so travel cannot end one early. */
export function currentDay(
  state: ScheduleState,
  nowMs: number,
  episodeCount: number,
): NonNullable<ScheduleState['day']> {
  const date = localDate(nowMs);
  if (state.day && (nowMs < state.day.endsMs || date === state.day.date)) return state.day;
  return { date, endsMs: nextMidnightMs(nowMs), episodesBefore: episodeCount };
}

export function nextMidnightMs(nowMs: number): number {
  return startOfDay(addDays(nowMs, 1)).getTime();
}

export function beginDream(state: ScheduleState, nowMs: number, episodeCount: number): ScheduleState {
  return { ...state, triedMs: nowMs, day: currentDay(state, nowMs, episodeCount) };
}

/** Only for a dream that went well: one that failed leaves the catch-up due. */
export function finishDream(state: ScheduleState): ScheduleState {
  return { ...state, dreamtMs: state.triedMs };
}

export function wasAnnouncedToday(state: ScheduleState, nowMs: number): boolean {
  return state.announcedMs !== null && localDate(state.announcedMs) >= localDate(nowMs);
}
