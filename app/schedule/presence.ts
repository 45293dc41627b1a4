import { MINUTE_MS } from '../contract/dates.ts';
import type { Settings } from '../contract/settings.ts';
import type { Clock } from './state.ts';

/** A timer may be this late on a busy machine, however short the poll. */
const MIN_LATENESS_MS = 5000;
/** Idle time comes in whole seconds, so two readings can differ from the clock by one. */
const ROUNDING_MS = 1500;

export type IdleSettings = Pick<Settings, 'pollSeconds' | 'idleSeconds'>;

export interface IdleReading {
  readonly clock: Clock;
  /** Null is unknown, which counts as busy. */
  readonly idleSeconds: number | null;
  /** Idle time cannot be read on this machine at all. */
  readonly isBlind: boolean;
  readonly isLocked: boolean;
  /** The system has reported a suspend or a resume since the last reading. */
  readonly hasSlept: boolean;
}

/** What the readings so far say about the user. It lives as long as the process. */
export interface Presence {
  readonly reading: IdleReading;
  /** Time without input, or behind a locked screen, that Lull has watched pass. Sleep is no part of it. */
  readonly quietMs: number;
  /** Since the machine last woke; infinite if it has not slept since Lull started. */
  readonly awakeMs: number;
  readonly lockedMs: number;
  /** The user has touched the machine since the last reading. */
  readonly isActive: boolean;
}

/** How long the machine has been awake since the last reading; null if it has slept in between. */
export function awakeSince(previous: Presence | null, clock: Clock, pace: IdleSettings): number | null {
  if (!previous) return 0;
  const before = previous.reading.clock;
  const pollMs = pace.pollSeconds * 1000;
  const longestMs = pollMs + Math.min(MINUTE_MS, Math.max(MIN_LATENESS_MS, 2 * pollMs));
  const steadyMs = Math.max(0, clock.uptimeMs - before.uptimeMs);
  // The wall clock is asked too, since a paused virtual machine's uptime stands still.
  return Math.max(steadyMs, clock.nowMs - before.nowMs) > longestMs ? null : steadyMs;
}

export function observe(previous: Presence | null, reading: IdleReading, pace: IdleSettings): Presence {
  const elapsedMs = reading.hasSlept ? null : awakeSince(previous, reading.clock, pace);
  if (!previous || elapsedMs === null) {
    // The system's counter may include the sleep, or be reset by the wake: neither says where the user is.
    return { reading, quietMs: 0, lockedMs: 0, awakeMs: previous ? 0 : Infinity, isActive: false };
  }
  // Quiet cannot grow faster than the clock, whatever a source says. Input at a lock screen is no return.
  const mostMs = previous.quietMs + elapsedMs;
  return {
    reading,
    quietMs: reading.isLocked ? mostMs : Math.min(mostMs, (reading.idleSeconds ?? 0) * 1000),
    lockedMs: reading.isLocked && previous.reading.isLocked ? previous.lockedMs + elapsedMs : 0,
    awakeMs: previous.awakeMs + elapsedMs,
    isActive: !reading.isLocked && sawInput(previous.reading, reading, elapsedMs),
  };
}

function sawInput(before: IdleReading, now: IdleReading, elapsedMs: number): boolean {
  if (now.idleSeconds === null) return false;
  const untouchedMs = (before.idleSeconds ?? 0) * 1000 + elapsedMs;
  return now.idleSeconds < 1 || now.idleSeconds * 1000 < untouchedMs - ROUNDING_MS;
}

/** "A minute of quiet", unless the user's own threshold is shorter still. */
export function briefQuietMs(pace: IdleSettings): number {
  return Math.min(MINUTE_MS, pace.idleSeconds * 1000);
}

/** Whoever locks the screen has left, so a lock need not last as long as plain idleness. */
export function isAway(presence: Presence, pace: IdleSettings): boolean {
  return presence.quietMs >= pace.idleSeconds * 1000 || presence.lockedMs >= briefQuietMs(pace);
}

/**
 * Whether the user has just come back. `isExpected` carries over from poll to poll: it is set by an absence,
 * so that someone who works through midnight is not greeted with a new morning.
 */
export function greet(
  isExpected: boolean,
  presence: Presence,
  pace: IdleSettings,
): { isBack: boolean; isExpected: boolean } {
  if (presence.awakeMs === 0 || isAway(presence, pace)) return { isBack: false, isExpected: true };
  const { isBlind, isLocked } = presence.reading;
  // Where input cannot be seen, an unlocked machine that stays awake is the best sign there is.
  const isHere = isBlind ? !isLocked && presence.awakeMs >= briefQuietMs(pace) : presence.isActive;
  return { isBack: isExpected && isHere, isExpected: isExpected && !isHere };
}
