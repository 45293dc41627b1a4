import { MINUTE_MS } from '../contract/dates.ts';
import { lastEpisodeMs } from '../journal/episodes.ts';
import { claimLease, releaseLease, renewLease, type Lease } from '../journal/leases.ts';
import { transact, type Journal } from '../journal/open.ts';
import { changeLedger, readLedger, writeLedger } from '../journal/schedule.ts';
import { decide, type Situation, type Start } from '../schedule/decide.ts';
import { beginDream, endDream } from '../schedule/ledger.ts';
import type { Services } from './services.ts';

/** How long a process that is alive but frozen can keep another from dreaming. */
const LEASE_MS = 3 * MINUTE_MS;
const RENEW_EVERY_MS = MINUTE_MS;

export interface Claim extends Start {
  readonly lease: Lease;
}

/** Decides again under the write lock, so that of two processes that find a dream due, one gets it. */
export function claimDream(journal: Journal, situation: Situation): Claim | null {
  const { nowMs } = situation;
  return transact(journal, () => {
    const ledger = readLedger(journal);
    const decision = decide(ledger, situation);
    if (decision.kind !== 'start') return null;
    const lease = claimLease(journal, 'dream', nowMs, LEASE_MS);
    if (!lease) return null;
    writeLedger(journal, beginDream(ledger, decision.episodes, nowMs), nowMs);
    return { ...decision, lease };
  });
}

/** Runs a claimed dream and settles the ledger. Never rejects. */
export async function dreamUnattended(services: Services, claim: Claim, now: () => number): Promise<void> {
  const { session, log } = services;
  const renewal = setInterval(() => {
    session
      .guard(() => renewLease(session.journal(), claim.lease, now()))
      .catch((error: unknown) => log.error('The lease could not be renewed.', error));
  }, RENEW_EVERY_MS);
  try {
    const result = await attempt(services, claim);
    const journal = session.journal();
    transact(journal, () => {
      changeLedger(journal, now(), (ledger) => endDream(ledger, result));
      releaseLease(journal, claim.lease);
    });
  } catch (error) {
    log.error('The dream could not be entered in the schedule.', error);
  } finally {
    clearInterval(renewal);
  }
}

async function attempt(
  services: Services,
  { trigger, episodes }: Claim,
): Promise<Parameters<typeof endDream>[1]> {
  const before = lastEpisodeMs(services.session.journal());
  try {
    const dream = await services.jobs.run('dream', {
      trigger,
      ...(trigger === 'catch-up' && { fill: { episodes } }),
    });
    return { unusedEpisodes: episodes - dream.episodes, isDone: true };
  } catch (error) {
    services.log.error('The dream did not finish.', error);
    // If it saved anything before it failed, there is no telling how much: all of it stays counted.
    const hasSaved = lastEpisodeMs(services.session.journal()) !== before;
    return { unusedEpisodes: hasSaved ? 0 : episodes, isDone: false };
  }
}
