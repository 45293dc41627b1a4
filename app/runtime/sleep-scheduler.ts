import type { Context } from '../actions/context.ts';
import { MINUTE_MS } from '../contract/dates.ts';
import { LullError } from '../contract/errors.ts';
import { readSchedule } from '../journal/upkeep/schedule.ts';
import { isTooBusy, mayWaitAwake, modelHold, type ModelSituation } from '../schedule/decide.ts';
import { MODEL_HOLDS } from '../schedule/explain.ts';
import { briefQuietMs, isAway, type Presence } from '../schedule/presence.ts';
import { activePause } from '../schedule/state.ts';
import { isSleepDue } from '../sleep/night/due.ts';
import type { Sensors } from './sensors.ts';
import type { Services } from './services.ts';

/** Keeps the machine from going to sleep, until the function that it gives is called. */
export type StayAwake = () => () => void;

interface SleepScheduler {
  /**
   * Starts the model's work if it is due and allowed, and stops it if it is allowed no longer. The floor goes first,
   * since the model works on what it finds.
   */
  readonly consider: (context: Context, presence: Presence, isFloorDreaming: boolean) => void;
  /** Also lets the machine sleep. */
  readonly stop: (reason: string) => void;
  readonly isRunning: () => boolean;
  readonly isKeepingAwake: () => boolean;
}

/** For when a note is excluded, since a model works on the notes as they were when it began. */
export function stopModels(jobs: Services['jobs']): void {
  for (const job of jobs.running())
    if (job.name === 'sleep' || job.name === 'embed') job.stop('The exclusions have changed.');
}

export function modelSituationOf(
  { journal, settings }: Context,
  presence: Presence,
  sensors: Sensors,
): ModelSituation {
  const isPaused = activePause(readSchedule(journal), presence.reading.clock.nowMs) !== null;
  return { presence, pace: settings, isPaused, power: sensors.power() };
}

/** The loop's part in unattended model work. */
export function createSleepScheduler(
  services: Services,
  sensors: Sensors,
  stayAwake?: StayAwake,
): SleepScheduler {
  const { jobs, log, record } = services;
  let running: AbortController | null = null;
  let allowSleep: (() => void) | undefined;
  let restUntilUptimeMs = 0;
  /** An absence leaves one line among the runs for each thing that held the model back. */
  const noted = new Set<keyof typeof MODEL_HOLDS>();

  function keepAwake(isWanted: boolean): void {
    if (isWanted) return void (allowSleep ??= stayAwake?.());
    allowSleep?.();
    allowSleep = undefined;
  }

  function stop(reason: string): void {
    keepAwake(false);
    running?.abort(new LullError(reason));
  }

  async function sleep({ settings }: Context): Promise<void> {
    const { signal } = (running = new AbortController());
    keepAwake(true);
    try {
      await jobs.run('sleep', { trigger: 'idle' }, signal);
    } catch (error) {
      if (!signal.aborted) log.error('The model’s work did not finish.', error);
    } finally {
      keepAwake(false);
      running = null;
      // A run that leaves itself due, as a crash may, must not start again on every poll.
      const restMs = Math.max(1, settings.cooldownMinutes) * MINUTE_MS;
      if (!signal.aborted) restUntilUptimeMs = sensors.clock().uptimeMs + restMs;
    }
  }

  function consider(context: Context, presence: Presence, isFloorDreaming: boolean): void {
    if (presence.isActive) noted.clear();
    if (context.settings.model === null) return stop('The model was switched off.');
    if (running) {
      const hold = modelHold(modelSituationOf(context, presence, sensors));
      return hold ? stop(MODEL_HOLDS[hold]) : undefined;
    }
    // Sampled before it is needed, so that it covers the last poll and no more.
    const load = presence.quietMs > 0 ? sensors.load() : null;
    const isResting = presence.reading.clock.uptimeMs < restUntilUptimeMs;
    const isQuiet = presence.quietMs >= briefQuietMs(context.settings);
    if (!isQuiet || isResting || !isSleepDue(context)) return keepAwake(false);

    const situation = modelSituationOf(context, presence, sensors);
    keepAwake(mayWaitAwake(situation));
    const isEngaged =
      isFloorDreaming ||
      jobs.running().some(({ name }) => name === 'dream' || name === 'embed' || name === 'sleep');
    if (!isAway(presence, context.settings) || isEngaged) return;
    const hold = modelHold(situation) ?? (isTooBusy(situation, load) ? 'busy' : null);
    if (hold === null) return void sleep(context);
    if (!noted.has(hold)) record({ name: 'sleep', outcome: 'skipped', reason: MODEL_HOLDS[hold] });
    noted.add(hold);
  }

  return {
    consider,
    stop,
    isRunning: () => running !== null,
    isKeepingAwake: () => allowSleep !== undefined,
  };
}
