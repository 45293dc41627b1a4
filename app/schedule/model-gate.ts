import type { Power } from '../contract/status.ts';
import { isAway, type Pace, type Presence } from './presence.ts';

/** With more of the processor in use than this, a film, a call or a build is probably running. */
const BUSY_LOAD = 0.5;
/** A machine that is never calm still gets its turn, after this many idle thresholds: two hours by default. */
const BUSY_PATIENCE = 8;

/** Why a model may not run unattended. */
export type ModelHold = 'paused' | 'slept' | 'present' | 'battery' | 'unknown-power' | 'busy';

export interface ModelSituation {
  readonly presence: Presence;
  readonly pace: Pace;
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
