import { POWER_MONITOR } from '../../native-probes/power-monitor.ts';
import type { Context } from '../actions/context.ts';
import { MINUTE_MS } from '../contract/dates.ts';
import { messageOf } from '../contract/errors.ts';
import { settingsSchema } from '../contract/settings.ts';
import { changeSchedule } from '../journal/upkeep/schedule.ts';
import { saveSourceHealth } from '../journal/upkeep/status.ts';
import { MODEL_HOLDS, type Explanation } from '../schedule/explain.ts';
import { awakeSince, greet, observe, type IdleSettings, type Presence } from '../schedule/presence.ts';
import { followClock, markSetUp, type ScheduleState } from '../schedule/state.ts';
import { createDreamScheduler } from './dream-scheduler.ts';
import { createEmbedScheduler } from './embed-scheduler.ts';
import type { Sensors } from './sensors.ts';
import type { Services } from './services.ts';
import { createSleepScheduler, stopModels, type StayAwake } from './sleep-scheduler.ts';

/** While the settings or the journal are at fault, so that a repair is noticed soon. */
const TROUBLED_POLL_MS = 5000;
/** While a model runs unattended, so that it stops as soon as the user is back. */
const VIGILANT_POLL_MS = 250;
/** While the machine is kept awake for the model, so that a long `pollSeconds` cannot prolong it. */
const AWAKE_POLL_MS = MINUTE_MS;

export interface Outlook extends Explanation {
  /** The last poll failed, for `reason`. */
  readonly isTroubled: boolean;
}

export interface Loop {
  /** Polls now, and from then on at the pace in the settings. Never rejects. */
  readonly poll: () => Promise<void>;
  /** The system is about to sleep, or has just woken. */
  readonly noteSleep: () => void;
  /** For the opening of the morning: runs a catch-up if one is due, and waits for it. */
  readonly catchUp: () => Promise<void>;
  /** `minutes` is null for a pause that lasts until `resume`. */
  readonly pause: (minutes: number | null) => Promise<void>;
  readonly resume: () => Promise<void>;
  readonly outlook: () => Outlook;
  /** Ends the polls and every job, and closes the journal. */
  readonly close: () => Promise<void>;
}

export function createLoop(services: Services, sensors: Sensors, stayAwake?: StayAwake): Loop {
  const { session, log, jobs, events } = services;
  let pace: IdleSettings = settingsSchema.parse({});
  let presence: Presence | null = null;
  let outlook: Outlook = { reason: 'Starting.', next: 'Lull reads its settings.', isTroubled: false };
  let exclusions: string | undefined;
  let hasSlept = false;
  let isUserExpected = true;
  let isClosed = false;
  let polls = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  const model = createSleepScheduler(services, sensors, stayAwake);
  const embedder = createEmbedScheduler(services, sensors);
  const floor = createDreamScheduler(services, sensors, () => {
    // A catch-up needs less quiet than an absence, and its user has not been greeted yet.
    isUserExpected = true;
    embedder.noteDream();
    void poll();
  });

  async function sense(): Promise<Presence> {
    const { seconds, isBlind } = await sensors.idle.read(awakeSince(presence, sensors.clock(), pace) ?? 0);
    const reading = {
      clock: sensors.clock(),
      idleSeconds: seconds,
      isBlind,
      isLocked: sensors.isLocked(),
      hasSlept,
    };
    hasSlept = false;
    return observe(presence, reading, pace);
  }

  function act(
    context: Context,
    before: Presence | null,
    now: Presence,
    isOpeningMorning: boolean,
  ): Explanation {
    const { clock } = now.reading;
    pace = context.settings;
    changeSchedule(context.journal, clock.nowMs, (stored) => {
      const state = followClock(stored, before?.reading.clock ?? null, clock);
      return context.folders.length > 0 ? markSetUp(state, clock.nowMs) : state;
    });
    const monitor = sensors.idle.describe().find(({ name }) => name === POWER_MONITOR);
    if (monitor) saveSourceHealth(context.journal, monitor, clock.nowMs);
    followExclusions(context);
    const explanation = floor.consider(context, now, isOpeningMorning);
    embedder.consider(context, now, floor.current() !== null);
    model.consider(context, now, floor.current() !== null || embedder.isRunning());
    const greeting = greet(isUserExpected, now, pace);
    isUserExpected = greeting.isExpected;
    if (greeting.isBack) events.emit('back');
    return explanation;
  }

  /** What was derived from a note is hidden as soon as the note is excluded, without waiting for a dream. */
  function followExclusions({ settings, folders }: Context): void {
    const before = exclusions;
    exclusions = JSON.stringify([settings.exclude, settings.excludeTags]);
    if (before === undefined || before === exclusions || folders.length === 0) return;
    stopModels(jobs);
    jobs
      .run('refresh', undefined)
      .catch((error: unknown) => log.error('The exclusions were not applied.', error));
  }

  async function step(isOpeningMorning: boolean): Promise<void> {
    if (isClosed) return;
    try {
      const before = presence;
      const now = (presence = await sense());
      if (isClosed) return;
      const explanation = await session.guard(() => act(session.context(), before, now, isOpeningMorning));
      outlook = { ...explanation, isTroubled: false };
    } catch (error) {
      const reason = messageOf(error);
      model.stop(reason);
      embedder.stop(reason);
      if (reason !== outlook.reason) log.error('The poll failed.', error);
      outlook = { reason, next: 'Lull tries again every few seconds.', isTroubled: true };
    }
    clearTimeout(timer);
    if (!isClosed) timer = setTimeout(() => void poll(), delayMs());
    events.emit('status');
  }

  function delayMs(): number {
    if (model.isRunning() || embedder.isRunning()) return VIGILANT_POLL_MS;
    return Math.min(
      pace.pollSeconds * 1000,
      outlook.isTroubled ? TROUBLED_POLL_MS : Infinity,
      model.isKeepingAwake() ? AWAKE_POLL_MS : Infinity,
    );
  }

  function poll(isOpeningMorning = false): Promise<void> {
    return (polls = polls.then(() => step(isOpeningMorning)));
  }

  async function setPause(pause: (nowMs: number) => ScheduleState['pause']): Promise<void> {
    const clock = sensors.clock();
    await session.guard(() =>
      changeSchedule(session.journal(), clock.nowMs, (state) => ({
        ...followClock(state, presence?.reading.clock ?? null, clock),
        pause: pause(clock.nowMs),
      })),
    );
    await poll();
  }

  return {
    poll: () => poll(),
    noteSleep() {
      hasSlept = true;
      // Also a sleep that the user asked for, whose request to a server would not survive.
      model.stop(MODEL_HOLDS.slept);
      for (const job of jobs.running()) if (job.name === 'sleep') job.stop(MODEL_HOLDS.slept);
      void poll();
    },
    async catchUp() {
      await poll(true);
      const dream = floor.current();
      if (dream?.isCatchUp) await dream.done;
    },
    pause: (minutes) =>
      setPause((nowMs) => ({ untilMs: minutes === null ? null : Math.round(nowMs + minutes * MINUTE_MS) })),
    resume: () => setPause(() => null),
    outlook: () => outlook,
    async close() {
      isClosed = true;
      clearTimeout(timer);
      sensors.idle.close();
      await Promise.all([polls, jobs.close(), floor.current()?.done]);
      model.stop('Lull was quit.');
      session.close();
    },
  };
}
