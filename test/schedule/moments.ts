import { afterEach, beforeEach, vi } from 'vitest';
import { MINUTE_MS } from '../../app/contract/dates.ts';
import { settingsSchema } from '../../app/contract/settings.ts';
import { observe, type Presence, type IdleReading } from '../../app/schedule/presence.ts';

export const defaults = settingsSchema.parse({});

/** Every test of the file starts in a zone with daylight saving. */
export function inBerlin() {
  beforeEach(() => void vi.stubEnv('TZ', 'Europe/Berlin'));
  afterEach(() => void vi.unstubAllEnvs());
}

/** Noon of 10 June 2025 in Berlin. */
export const NOON = Date.parse('2025-06-10T12:00+02:00');

/** One poll: the idle seconds that it reads, and whatever else is unusual about it. */
export type Poll = number | null | (Partial<IdleReading> & { afterMs?: number });

/** What is known after each of these polls, which are a minute apart unless they say otherwise. */
export function history(polls: readonly Poll[], pace = defaults) {
  const presences: Presence[] = [];
  let uptimeMs = 0;
  for (const poll of polls) {
    const { afterMs = MINUTE_MS, ...given } =
      typeof poll === 'object' && poll !== null ? poll : { idleSeconds: poll };
    uptimeMs += afterMs;
    const clock = { nowMs: NOON + uptimeMs, uptimeMs };
    const reading = { clock, idleSeconds: 0, isBlind: false, isLocked: false, hasSlept: false, ...given };
    presences.push(observe(presences.at(-1) ?? null, reading, pace));
  }
  return presences;
}

export const after = (polls: readonly Poll[], pace = defaults) => history(polls, pace).at(-1)!;

/** The polls of a machine that is touched once, and then left for so many minutes. */
export const leftFor = (minutes: number) => Array.from({ length: minutes + 1 }, (_, minute) => minute * 60);

export const locked = { isLocked: true };
export const blind = { idleSeconds: null, isBlind: true };
