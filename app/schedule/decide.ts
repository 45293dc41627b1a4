import { DAY_MS, MINUTE_MS } from '../contract/dates.ts';
import type { Settings } from '../contract/settings.ts';
import type { Power } from '../contract/status.ts';
import { briefQuietMs, isAway, type IdleSettings, type Presence } from './presence.ts';
import { activePause, currentDay, nextMidnightMs, type ScheduleState } from './state.ts';

export type Timing = IdleSettings & Pick<Settings, 'cooldownMinutes' | 'dailyCap'>;

export interface Situation {
  readonly nowMs: number;
  readonly timing: Timing;
  readonly presence: Presence;
  readonly hasFolders: boolean;
  /** The last episode of any kind, also one that the user asked for. */
  readonly lastEpisodeMs: number | null;
  /** How many unattended episodes the journal holds in all. */
  readonly episodeCount: number;
  /** The user is opening the morning at this moment. */
  readonly isOpeningMorning: boolean;
}

/** `episodes` is the most that may run. */
export interface Start {
  readonly kind: 'start';
  readonly trigger: 'idle' | 'catch-up';
  readonly episodes: number;
}

/** Why it is not dreaming. */
type Wait =
  | { readonly kind: 'no-folder' | 'switched-off' }
  | { readonly kind: 'paused'; readonly untilMs: number | null }
  | { readonly kind: 'capped' | 'cooling'; readonly untilMs: number }
  | { readonly kind: 'present' | 'unknown' | 'blind'; readonly catchUpMs: number };

export type Decision = Start | Wait;

export function decide(state: ScheduleState, situation: Situation): Decision {
  const { nowMs, timing, presence, episodeCount } = situation;
  const pause = activePause(state, nowMs);
  if (pause) return { kind: 'paused', untilMs: pause.untilMs };
  if (!situation.hasFolders) return { kind: 'no-folder' };
  if (timing.dailyCap === 0) return { kind: 'switched-off' };

  const day = currentDay(state, nowMs, episodeCount);
  const episodesLeft = timing.dailyCap - (episodeCount - day.episodesBefore);
  if (episodesLeft <= 0) {
    return { kind: 'capped', untilMs: day.endsMs > nowMs ? day.endsMs : nextMidnightMs(nowMs) };
  }
  const cooledMs = (state.triedMs ?? -Infinity) + timing.cooldownMinutes * MINUTE_MS;
  if (nowMs < cooledMs) return { kind: 'cooling', untilMs: cooledMs };

  const catchUpMs = lastDreamMs(state, situation) + DAY_MS;
  if (nowMs >= catchUpMs && mayCatchUp(situation)) {
    return { kind: 'start', trigger: 'catch-up', episodes: episodesLeft };
  }
  if (isAway(presence, timing)) return { kind: 'start', trigger: 'idle', episodes: 1 };

  const { isBlind, idleSeconds } = presence.reading;
  if (isBlind) return { kind: 'blind', catchUpMs };
  return { kind: idleSeconds === null ? 'unknown' : 'present', catchUpMs };
}

function lastDreamMs(state: ScheduleState, { nowMs, lastEpisodeMs }: Situation): number {
  // An episode from the future was dated by a clock that has since been set back.
  const episodeMs = lastEpisodeMs !== null && lastEpisodeMs <= nowMs ? lastEpisodeMs : -Infinity;
  return Math.max(state.dreamtMs ?? nowMs, episodeMs);
}

function mayCatchUp({ presence, timing, isOpeningMorning }: Situation): boolean {
  // Even where idle time cannot be read, a machine that has only just woken may be about to sleep again.
  const waitedMs = presence.reading.isBlind ? presence.awakeMs : presence.quietMs;
  return isOpeningMorning || waitedMs >= briefQuietMs(timing);
}

/** With more of the processor in use than this, a film, a call or a build is probably running. */
const BUSY_LOAD = 0.5;
/** A machine that is never calm still gets its turn, after this many idle thresholds: two hours by default. */
const BUSY_PATIENCE = 8;

/** Why a model may not run unattended. */
export type ModelHold = 'paused' | 'slept' | 'present' | 'battery' | 'unknown-power' | 'busy';

export interface ModelSituation {
  readonly presence: Presence;
  readonly pace: IdleSettings;
  readonly isPaused: boolean;
  readonly power: Power;
}

/** What stops running model work at once, and keeps it from starting. */
export function modelHold({ presence, pace, isPaused, power }: ModelSituation): ModelHold | null {
  if (isPaused) return 'paused';
  if (presence.awakeMs === 0) return 'slept';
  if (!isAway(presence, pace)) return 'present';
  if (power === 'mains') return null;
  return power === 'battery' ? 'battery' : 'unknown-power';
}

/** Load only delays a start: once the model runs, the load is its own. Null is unknown, which counts as busy. */
export function isTooBusy({ presence, pace }: ModelSituation, load: number | null): boolean {
  return (load ?? 1) > BUSY_LOAD && presence.quietMs < BUSY_PATIENCE * pace.idleSeconds * 1000;
}

/** How long after the idle threshold the model may take to start, behind the floor's dream or other load. */
const START_GRACE_MS = 15 * MINUTE_MS;
/** With a threshold that would need more than this, the machine is left to sleep. */
const LONGEST_WAIT_AWAKE_MS = 60 * MINUTE_MS;

/**
 * Whether to keep the machine awake for model work that is due but may not start yet. Many laptops sleep
 * sooner than an absence counts as one.
 */
export function mayWaitAwake({ presence, pace, isPaused, power }: ModelSituation): boolean {
  const untilMs = pace.idleSeconds * 1000 + START_GRACE_MS;
  if (isPaused || power !== 'mains' || untilMs > LONGEST_WAIT_AWAKE_MS) return false;
  return presence.quietMs >= briefQuietMs(pace) && presence.quietMs < untilMs;
}
