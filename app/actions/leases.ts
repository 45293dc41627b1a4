import { setTimeout } from 'node:timers/promises';
import { MINUTE_MS } from '../contract/dates.ts';
import { LullError } from '../contract/errors.ts';
import type { Work } from '../contract/work.ts';
import type { Journal } from '../journal/sql.ts';
import { claimLease, releaseLease, renewLease, type Lease } from '../journal/upkeep/leases.ts';
import type { Context } from './context.ts';

/** Work that only one process may do at a time. `durationMs` is how long a frozen process can keep it from others. */
export const LEASES = {
  dream: { name: 'dream', durationMs: 3 * MINUTE_MS },
  sleep: { name: 'sleep', durationMs: 15 * MINUTE_MS },
  embed: { name: 'embed', durationMs: 3 * MINUTE_MS },
  download: { name: 'download', durationMs: 15 * MINUTE_MS },
  backup: { name: 'backup', durationMs: 10 * MINUTE_MS },
  edit: { name: 'note-edit', durationMs: MINUTE_MS },
};

const RETRY_MS = 50;
const USUAL_WAIT_MS = 20_000;
const RENEW_EVERY_MS = MINUTE_MS;

interface Claim {
  readonly name: string;
  readonly durationMs: number;
  /** How long to wait for another process that holds it. */
  readonly waitMs?: number;
  /** What to tell the user if that is not enough. */
  readonly busy?: string;
}

/** Claims a lease and holds it while `run` lasts. */
export async function withLease<Result>(
  { journal, now }: Context,
  { name, durationMs, waitMs = USUAL_WAIT_MS, busy }: Claim,
  run: (lost: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    const lease = claimLease(journal, name, now(), durationMs);
    if (lease) return holdLease(() => journal, now, lease, run);
    if (waitedMs >= waitMs)
      throw new LullError(busy ?? 'Another Lull is busy with the same thing. Try again in a moment.');
    await setTimeout(RETRY_MS);
  }
}

/** Renews a claimed lease while `run` lasts, and then releases it. `lost` aborts if another process takes it over. */
export async function holdLease<Result>(
  journal: () => Journal,
  now: () => number,
  lease: Lease,
  run: (lost: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  const lost = new AbortController();
  const renewal = setInterval(() => {
    try {
      if (!renewLease(journal(), lease, now())) throw new LullError('Another Lull has taken over this work.');
    } catch (error) {
      lost.abort(error);
    }
  }, RENEW_EVERY_MS);
  try {
    return await run(lost.signal);
  } finally {
    clearInterval(renewal);
    releaseLease(journal(), lease);
  }
}

/** Work that also stops when `signal` aborts. */
export function alsoStoppedBy(work: Work, signal: AbortSignal): Work {
  return { ...work, signal: AbortSignal.any([work.signal, signal]) };
}
