import type { Context } from '../actions/context.ts';
import { readLedger } from '../journal/schedule.ts';
import { decide } from '../schedule/decide.ts';
import { explain, type Explanation } from '../schedule/explain.ts';
import { isAway, type Presence } from '../schedule/presence.ts';
import type { Sensors } from './sensors.ts';
import type { Services } from './services.ts';
import { claimDream, dreamUnattended, situationOf } from './unattended-dream.ts';

export interface FloorDuty {
  /** Starts a dream if one is due, and says where things stand. */
  readonly consider: (context: Context, presence: Presence, isOpeningMorning: boolean) => Explanation;
  readonly current: () => { readonly isCatchUp: boolean; readonly done: Promise<void> } | null;
}

/** The loop's part in the floor. `onDone` is called when a dream has ended, however it went. */
export function createFloorDuty(services: Services, sensors: Sensors, onDone: () => void): FloorDuty {
  let current: ReturnType<FloorDuty['current']> = null;
  /** An absence leaves one line among the runs to say why it brought no dream, and not one a poll. */
  let isAbsenceAccountedFor = false;

  const consider: FloorDuty['consider'] = (context, presence, isOpeningMorning) => {
    const { journal, settings } = context;
    const situation = situationOf(context, presence, isOpeningMorning);
    const decision = decide(readLedger(journal), situation);
    const explanation = explain(decision, settings, situation.nowMs);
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
