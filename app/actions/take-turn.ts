import { setTimeout } from 'node:timers/promises';
import { LullError } from '../contract/errors.ts';
import { claimLease, releaseLease } from '../journal/leases.ts';
import type { Context } from './context.ts';

const RETRY_MS = 50;
const RETRIES = 400;

/** Does short work under a lease, waiting for another process that is doing the same. */
export async function takeTurn<T>(
  { journal, now }: Context,
  { name, durationMs, busy }: { readonly name: string; readonly durationMs: number; readonly busy?: string },
  work: () => T | Promise<T>,
): Promise<T> {
  for (let retry = 0; retry < RETRIES; retry++) {
    const lease = claimLease(journal, name, now(), durationMs);
    if (lease) {
      try {
        return await work();
      } finally {
        releaseLease(journal, lease);
      }
    }
    await setTimeout(RETRY_MS);
  }
  throw new LullError(busy ?? 'Another Lull is busy with the same thing. Try again in a moment.');
}
