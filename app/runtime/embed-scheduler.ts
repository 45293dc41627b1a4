import type { Context } from '../actions/context.ts';
import { LullError } from '../contract/errors.ts';
import { installedSentenceModels } from '../model/sentences/catalog.ts';
import { modelHold } from '../schedule/decide.ts';
import { MODEL_HOLDS } from '../schedule/explain.ts';
import type { Presence } from '../schedule/presence.ts';
import type { Sensors } from './sensors.ts';
import type { Services } from './services.ts';
import { modelSituationOf } from './sleep-scheduler.ts';

/** Enough for a day's writing, and too little to show on a battery. */
const STINT_SECONDS = 3;

interface EmbedScheduler {
  /** Starts the sentence model if it has work and may run, and stops it if it may run no longer. */
  readonly consider: (context: Context, presence: Presence, isFloorDreaming: boolean) => void;
  /** The notes may have changed. */
  readonly noteDream: () => void;
  readonly stop: (reason: string) => void;
  readonly isRunning: () => boolean;
}

/**
 * The loop's part in embedding. On mains it runs for as long as the user is away. Otherwise it gets a short stint
 * after each unattended dream, so that a laptop that is never idle on mains has echoes too.
 */
export function createEmbedScheduler({ jobs, log }: Services, sensors: Sensors): EmbedScheduler {
  let running: { readonly stopper: AbortController; readonly isStint: boolean } | null = null;
  let mayHaveWork = true;
  let isStintDue = false;

  function stop(reason: string): void {
    running?.stopper.abort(new LullError(reason));
  }

  async function embed(isStint: boolean): Promise<void> {
    const stopper = new AbortController();
    running = { stopper, isStint };
    // A run that fails is not tried again before the next dream.
    [mayHaveWork, isStintDue] = [false, false];
    try {
      const { notesLeft } = await jobs.run(
        'embed',
        { seconds: isStint ? STINT_SECONDS : undefined },
        stopper.signal,
      );
      mayHaveWork ||= (notesLeft ?? 0) > 0;
    } catch (error) {
      if (stopper.signal.aborted) mayHaveWork = true;
      else log.error('The sentence model did not finish.', error);
    } finally {
      running = null;
    }
  }

  function consider(context: Context, presence: Presence, isFloorDreaming: boolean): void {
    const { home, folders, settings } = context;
    const isWanted = mayHaveWork && !isFloorDreaming && folders.length > 0 && settings.dailyCap > 0;
    if (!running && !(isWanted && installedSentenceModels(home).length > 0)) return;
    const hold = modelHold(modelSituationOf(context, presence, sensors));
    const isHeld = (isStint: boolean): boolean =>
      isStint ? hold === 'paused' || hold === 'slept' || presence.isActive : hold !== null;
    if (running) return hold && isHeld(running.isStint) ? stop(MODEL_HOLDS[hold]) : undefined;
    if (!isHeld(false)) void embed(false);
    else if (isStintDue && !isHeld(true)) void embed(true);
  }

  return {
    consider,
    noteDream: () => void ([mayHaveWork, isStintDue] = [true, true]),
    stop,
    isRunning: () => running !== null,
  };
}
