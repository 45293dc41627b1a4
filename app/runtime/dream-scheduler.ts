import type { Context } from '../actions/context.ts';
import { holdLease, LEASES } from '../actions/leases.ts';
import { lastEpisodeMs } from '../journal/cards/episodes.ts';
import { transact } from '../journal/sql.ts';
import { claimLease, type Lease } from '../journal/upkeep/leases.ts';
import {
  changeSchedule,
  countUnattendedEpisodes,
  readSchedule,
  writeSchedule,
} from '../journal/upkeep/schedule.ts';
import { decide, type Situation, type Start } from '../schedule/decide.ts';
import { explainDecision, type Explanation } from '../schedule/explain.ts';
import { isAway, type Presence } from '../schedule/presence.ts';
import { beginDream, finishDream } from '../schedule/state.ts';
import type { Sensors } from './sensors.ts';
import type { Services } from './services.ts';

interface DreamScheduler {
  /** Starts a dream if one is due, and says where things stand. */
  readonly consider: (context: Context, presence: Presence, isOpeningMorning: boolean) => Explanation;
  readonly current: () => { readonly isCatchUp: boolean; readonly done: Promise<void> } | null;
}

/** The loop's part in the floor. `onDone` is called when a dream has ended, however it went. */
export function createDreamScheduler(
  services: Services,
  sensors: Sensors,
  onDone: () => void,
): DreamScheduler {
  let current: ReturnType<DreamScheduler['current']> = null;
  /** An absence leaves one line among the runs to say why it brought no dream, and not one a poll. */
  let isAbsenceAccountedFor = false;

  const consider: DreamScheduler['consider'] = (context, presence, isOpeningMorning) => {
    const { journal, settings } = context;
    const situation = situationOf(context, presence, isOpeningMorning);
    const decision = decide(readSchedule(journal), situation);
    const explanation = explainDecision(decision, settings, situation.nowMs);
    if (presence.isActive) isAbsenceAccountedFor = false;

    if (decision.kind === 'start') {
      const isBusy = current !== null || services.jobs.running().some(({ name }) => name === 'dream');
      const claim = isBusy ? null : claimDream(context, presence, isOpeningMorning);
      if (!claim) return explanation;
      isAbsenceAccountedFor = true;
      const done = dreamUnattended(services, claim, () => sensors.clock().nowMs).then(() => {
        current = null;
        onDone();
      });
      current = { isCatchUp: claim.trigger === 'catch-up', done };
    } else if (situation.hasFolders && isAway(presence, settings) && !isAbsenceAccountedFor) {
      isAbsenceAccountedFor = true;
      services.record({ name: 'dream', outcome: 'skipped', reason: explanation.reason });
    }
    return explanation;
  };

  return { consider, current: () => current };
}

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
    const state = readSchedule(journal);
    const situation = situationOf(context, presence, isOpeningMorning);
    const decision = decide(state, situation);
    if (decision.kind !== 'start') return null;
    const { nowMs, episodeCount } = situation;
    const lease = claimLease(journal, LEASES.dream.name, nowMs, LEASES.dream.durationMs);
    if (!lease) return null;
    writeSchedule(journal, beginDream(state, nowMs, episodeCount), nowMs);
    return { ...decision, lease };
  });
}

/** Runs a claimed dream. Never rejects: how a dream went is among the runs. */
async function dreamUnattended(
  { session, jobs, log }: Services,
  { trigger, episodes, lease }: Claim,
  now: () => number,
): Promise<void> {
  const dream = async (): Promise<void> => {
    await jobs.run('dream', { trigger, fill: trigger === 'catch-up' ? { episodes } : undefined });
    await session.guard(() => changeSchedule(session.journal(), now(), finishDream));
  };
  await holdLease(session.journal, now, lease, dream).catch((error: unknown) =>
    log.error('An unattended dream met an error.', error),
  );
}
