import { DAY_MS, MINUTE_MS } from '../contract/dates.ts';
import type { Settings } from '../contract/settings.ts';
import { activePause, currentDay, nextMidnightMs, type Ledger } from './ledger.ts';
import { briefQuietMs, isAway, type Pace, type Presence } from './presence.ts';

export type Timing = Pace & Pick<Settings, 'cooldownMinutes' | 'dailyCap'>;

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
export type Wait =
  | { readonly kind: 'no-folder' | 'switched-off' }
  | { readonly kind: 'paused'; readonly untilMs: number | null }
  | { readonly kind: 'capped' | 'cooling'; readonly untilMs: number }
  | { readonly kind: 'present' | 'unknown' | 'blind'; readonly catchUpMs: number };

export type Decision = Start | Wait;

export function decide(ledger: Ledger, situation: Situation): Decision {
  const { nowMs, timing, presence, episodeCount } = situation;
  const pause = activePause(ledger, nowMs);
  if (pause) return { kind: 'paused', untilMs: pause.untilMs };
  if (!situation.hasFolders) return { kind: 'no-folder' };
  if (timing.dailyCap === 0) return { kind: 'switched-off' };

  const day = currentDay(ledger, nowMs, episodeCount);
  const episodesLeft = timing.dailyCap - (episodeCount - day.episodesBefore);
  if (episodesLeft <= 0) {
    return { kind: 'capped', untilMs: day.endsMs > nowMs ? day.endsMs : nextMidnightMs(nowMs) };
  }
  const cooledMs = (ledger.triedMs ?? -Infinity) + timing.cooldownMinutes * MINUTE_MS;
  if (nowMs < cooledMs) return { kind: 'cooling', untilMs: cooledMs };

  const catchUpMs = lastDreamMs(ledger, situation) + DAY_MS;
  if (nowMs >= catchUpMs && mayCatchUp(situation)) {
    return { kind: 'start', trigger: 'catch-up', episodes: episodesLeft };
  }
  if (isAway(presence, timing)) return { kind: 'start', trigger: 'idle', episodes: 1 };

  const { isBlind, idleSeconds } = presence.reading;
  if (isBlind) return { kind: 'blind', catchUpMs };
  return { kind: idleSeconds === null ? 'unknown' : 'present', catchUpMs };
}

function lastDreamMs(ledger: Ledger, { nowMs, lastEpisodeMs }: Situation): number {
  // An episode from the future was dated by a clock that has since been set back.
  const episodeMs = lastEpisodeMs !== null && lastEpisodeMs <= nowMs ? lastEpisodeMs : -Infinity;
  return Math.max(ledger.dreamtMs ?? nowMs, episodeMs);
}

function mayCatchUp({ presence, timing, isOpeningMorning }: Situation): boolean {
  // Even where idle time cannot be read, a machine that has only just woken may be about to sleep again.
  const waitedMs = presence.reading.isBlind ? presence.awakeMs : presence.quietMs;
  return isOpeningMorning || waitedMs >= briefQuietMs(timing);
}
