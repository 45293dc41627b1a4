import { setTimeout } from 'node:timers/promises';
import { MINUTE_MS } from '../contract/dates.ts';
import type { Work } from '../contract/work.ts';
import { Busy, NeedsRoom, QuotaSpent, TimedOut, TurnedAway } from './backend.ts';

/** The least to wait before each further try of one call. Together they outlast a limit per minute. */
const LEAST_WAITS_MS = [1000, 2000, 4000, 8000, 16_000, 32_000];
/** With the longest call after it, a wait still ends before the job would count as hung. */
const LONGEST_WAIT_MS = 2 * MINUTE_MS;
/** Enough for a whole night's calls at a few a minute. */
const MOST_WAITED_MS = 20 * MINUTE_MS;

/** Makes a call, and makes it again where the server's answer says that this will help. */
export type Patience = <Result>(call: () => Promise<Result>, signal: AbortSignal) => Promise<Result>;

const pauseFor = (ms: number, signal: AbortSignal): Promise<void> => setTimeout(ms, undefined, { signal });

/** One run's patience. Once it has run out, later calls fail at once for the same reason. */
export function createPatience(report: Work['report'], pause = pauseFor): Patience {
  let waitedMs = 0;
  let finalError: Error | undefined;

  function waitAfter({ message, waitMs: askedMs }: Busy, waits: number): number {
    const waitMs = Math.max(askedMs, LEAST_WAITS_MS[waits] ?? Infinity);
    if (waitMs <= Math.min(LONGEST_WAIT_MS, MOST_WAITED_MS - waitedMs)) return waitMs;
    finalError = new TurnedAway(
      askedMs > LONGEST_WAIT_MS
        ? `${message} It asks for a wait of ${Math.ceil(askedMs / MINUTE_MS)} minutes.`
        : `${message} Lull has waited ${Math.round(waitedMs / 1000)} s for it.`,
    );
    throw finalError;
  }

  return async (call, signal) => {
    for (let waits = 0; ;) {
      signal.throwIfAborted();
      if (finalError) throw finalError;
      try {
        return await call();
      } catch (error) {
        if (error instanceof NeedsRoom) continue;
        if (error instanceof TimedOut || error instanceof QuotaSpent) finalError = error;
        if (!(error instanceof Busy)) throw error;
        const waitMs = waitAfter(error, waits);
        waitedMs += waitMs;
        report({ label: 'Waiting for a busy model server', done: waits++, total: LEAST_WAITS_MS.length });
        await pause(waitMs, signal);
      }
    }
  };
}
