import { formatDuration } from 'date-fns/formatDuration';
import { localDate, localTime } from '../contract/dates.ts';
import type { Decision, ModelHold, Timing } from './decide.ts';
import { nextMidnightMs } from './state.ts';

export interface Explanation {
  /** Why it is not dreaming. */
  readonly reason: string;
  /** What comes next. */
  readonly next: string;
}

/** The sentences change only when the decision does, so that the tray is not redrawn on every poll. */
export function explainDecision(decision: Decision, timing: Timing, nowMs: number): Explanation {
  const whenAway = `once you have been away for ${duration(timing.idleSeconds)}`;
  switch (decision.kind) {
    case 'start':
      return { reason: 'A dream is due.', next: 'It starts as soon as other work is done.' };
    case 'no-folder':
      return { reason: 'No folder of notes is chosen.', next: 'Choose one in the settings.' };
    case 'switched-off':
      return { reason: 'The daily cap is 0.', next: 'Lull dreams only when you ask.' };
    case 'paused':
      return decision.untilMs === null
        ? { reason: 'Paused.', next: 'Lull rests until you resume.' }
        : { reason: 'Paused.', next: `Lull resumes ${when(decision.untilMs, nowMs)}.` };
    case 'capped':
      return {
        reason: `Today’s cap of ${timing.dailyCap} is reached.`,
        next: `Lull may dream again ${when(decision.untilMs, nowMs)}.`,
      };
    case 'cooling':
      return {
        reason: 'Cooling down after the last run.',
        next: `Lull may dream again ${when(decision.untilMs, nowMs)}, if you are away.`,
      };
    case 'blind':
      return {
        reason: 'Idle time cannot be read here.',
        next: `Lull dreams once a day instead, next ${nowMs < decision.catchUpMs ? when(decision.catchUpMs, nowMs) : 'in a minute'}.`,
      };
    case 'unknown':
    case 'present':
      return {
        reason:
          decision.kind === 'unknown' ? 'The last idle reading failed.' : 'Waiting for you to step away.',
        next:
          nowMs < decision.catchUpMs
            ? `Lull dreams ${whenAway}.`
            : 'Lull catches up at the next quiet minute.',
      };
  }
}

export const MODEL_HOLDS: Readonly<Record<ModelHold, string>> = {
  paused: 'Lull was paused.',
  slept: 'The machine went to sleep.',
  present: 'You came back.',
  battery: 'The machine is on battery.',
  'unknown-power': 'It is not known whether the machine is on mains.',
  busy: 'The machine is busy with other work.',
};

function when(timeMs: number, nowMs: number): string {
  const date = localDate(timeMs);
  if (date === localDate(nowMs)) return `at ${localTime(timeMs)}`;
  return `${date === localDate(nextMidnightMs(nowMs)) ? 'tomorrow' : `on ${date}`} at ${localTime(timeMs)}`;
}

function duration(seconds: number): string {
  return formatDuration({ minutes: Math.floor(seconds / 60), seconds: seconds % 60 });
}
