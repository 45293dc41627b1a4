import { POWER_MONITOR } from '../../native-probes/power-monitor.ts';
import type { Context } from '../actions/context.ts';
import { withFolders } from '../actions/read/folders.ts';
import { localDate, localTime } from '../contract/dates.ts';
import { messageOf } from '../contract/errors.ts';
import type { IdleSourceStatus, Status } from '../contract/status.ts';
import type { Work } from '../contract/work.ts';
import type { Home } from '../home/data-folder.ts';
import { readSchedule } from '../journal/upkeep/schedule.ts';
import { readSourceHealth } from '../journal/upkeep/status.ts';
import { decide } from '../schedule/decide.ts';
import { explainDecision, type Explanation } from '../schedule/explain.ts';
import { observe, type IdleReading } from '../schedule/presence.ts';
import { followClock } from '../schedule/state.ts';
import { situationOf } from './dream-scheduler.ts';
import type { Outlook } from './loop.ts';
import { systemSensors } from './sensors.ts';
import type { Session } from './session.ts';
import { createSummary } from './status.ts';

interface Diagnosis {
  readonly status: Status;
  /** What keeps Lull from dreaming over some folder now. A run that failed in the past is no fault. */
  readonly fault: string | null;
}

/** The status as a passing command sees it. It reads the folders afresh, and leaves the schedule as it is. */
export async function diagnose(home: Home, session: Session, work: Work): Promise<Diagnosis> {
  const sensors = systemSensors();
  const { seconds, isBlind } = await sensors.idle.read(0).finally(sensors.idle.close);
  let monitor = monitorStatus(null);
  let outlook: Outlook;
  try {
    outlook = await session.guard(async () => {
      const context = session.context();
      const problems = await withFolders(context, work, (_folders, found) => found);

      monitor = monitorStatus(readSourceHealth(context.journal, POWER_MONITOR));
      const idle = monitor.inUse ? { idleSeconds: 0, isBlind: false } : { idleSeconds: seconds, isBlind };
      const reading = { ...idle, clock: sensors.clock(), isLocked: false, hasSlept: false };
      const { reason, next } = forecast(context, reading);
      return { reason: problems[0] ?? reason, next, isTroubled: problems.length > 0 };
    });
  } catch (error) {
    work.signal.throwIfAborted();
    outlook = {
      reason: messageOf(error),
      next: 'Lull dreams again once this is put right.',
      isTroubled: true,
    };
  }
  const status = {
    ...createSummary({ home, session })(outlook, []),
    idleSources: [monitor, ...sensors.idle.describe()],
    power: sensors.power(),
  };
  return { status, fault: outlook.isTroubled ? outlook.reason : null };
}

function forecast(context: Context, reading: IdleReading): Explanation {
  const { journal, settings } = context;
  const state = followClock(readSchedule(journal), null, reading.clock);
  const situation = situationOf(context, observe(null, reading, settings), false);
  return explainDecision(decide(state, situation), settings, situation.nowMs);
}

function monitorStatus(stored: ReturnType<typeof readSourceHealth>): IdleSourceStatus {
  const name = POWER_MONITOR;
  if (!stored)
    return {
      name,
      inUse: false,
      health: 'standby',
      detail: 'Only the app can ask it, and it has not run yet.',
    };
  const { health, sinceMs } = stored;
  return {
    name,
    inUse: health === 'working' || health === 'unproven',
    health,
    detail: `As the app found it on ${localDate(sinceMs)} at ${localTime(sinceMs)}.`,
  };
}
