import type { Context } from '../actions/context.ts';
import { MINUTE_MS } from '../contract/dates.ts';
import { lastEpisodeMs } from '../journal/episodes.ts';
import { claimLease, releaseLease, renewLease, type Lease } from '../journal/leases.ts';
import { transact } from '../journal/open.ts';
import { changeLedger, countUnattendedEpisodes, readLedger, writeLedger } from '../journal/schedule.ts';
import { decide, type Situation, type Start } from '../schedule/decide.ts';
import { beginDream, finishDream } from '../schedule/ledger.ts';
import type { Presence } from '../schedule/presence.ts';
import type { Services } from './services.ts';

/** How long a process that is alive but frozen can keep another from dreaming. */
const LEASE_MS = 3 * MINUTE_MS;
const RENEW_EVERY_MS = MINUTE_MS;

interface Claim extends Start {
  readonly lease: Lease;
}

export function situationOf(
  { journal, settings, folders }: Context,
  presence: Presence,
  isOpeningMorning: boolean,
): Situation {
  return {
    nowMs: presence.reading.clock.nowMs,
    timing: settings,
    presence,
    hasFolders: folders.length > 0,
    lastEpisodeMs: lastEpisodeMs(journal),
    episodeCount: countUnattendedEpisodes(journal),
    isOpeningMorning,
  };
}

/** Decides again under the write lock, so that of two processes that find a dream due, one gets it. */
export function claimDream(context: Context, presence: Presence, isOpeningMorning: boolean): Claim | null {
  const { journal } = context;
  return transact(journal, () => {
    const ledger = readLedger(journal);
    const situation = situationOf(context, presence, isOpeningMorning);
    const decision = decide(ledger, situation);
    if (decision.kind !== 'start') return null;
    const { nowMs, episodeCount } = situation;
    const lease = claimLease(journal, 'dream', nowMs, LEASE_MS);
    if (!lease) return null;
    writeLedger(journal, beginDream(ledger, nowMs, episodeCount), nowMs);
    return { ...decision, lease };
  });
}

/** Runs a claimed dream. Never rejects: how a dream went is among the runs. */
export async function dreamUnattended(
  { session, jobs, log }: Services,
  { trigger, episodes, lease }: Claim,
  now: () => number,
): Promise<void> {
  const report = (error: unknown): void => log.error('An unattended dream met an error.', error);
  const write = (work: () => unknown): Promise<unknown> => session.guard(work).catch(report);

  const renewal = setInterval(
    () => void write(() => renewLease(session.journal(), lease, now())),
    RENEW_EVERY_MS,
  );
  await jobs
    .run('dream', { trigger, fill: trigger === 'catch-up' ? { episodes } : undefined })
    .then(() => write(() => changeLedger(session.journal(), now(), finishDream)), report);
  clearInterval(renewal);
  await write(() => releaseLease(session.journal(), lease));
}
