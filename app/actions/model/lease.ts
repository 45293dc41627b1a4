import { MINUTE_MS } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { claimLease, releaseLease, renewLease } from '../../journal/leases.ts';
import type { Context } from '../context.ts';

/** Longer than a model may take between two reports of progress. */
const LEASE_MS = 15 * MINUTE_MS;

/** Does long work that only one process may do at a time. Its reports of progress keep the lease alive. */
export async function alone<Result>(
  { journal, now }: Context,
  { name, busy }: { readonly name: string; readonly busy: string },
  work: Work,
  run: (work: Work) => Promise<Result>,
): Promise<Result> {
  const lease = claimLease(journal, name, now(), LEASE_MS);
  if (lease === null) throw new LullError(busy);
  const lost = new AbortController();
  let renewedMs = now();
  try {
    return await run({
      signal: AbortSignal.any([work.signal, lost.signal]),
      report(progress) {
        if (Math.abs(now() - renewedMs) > MINUTE_MS) {
          renewedMs = now();
          if (!renewLease(journal, lease, renewedMs)) lost.abort(new LullError(busy));
        }
        work.report(progress);
      },
    });
  } finally {
    releaseLease(journal, lease);
  }
}
