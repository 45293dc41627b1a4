import type { CycleEvent, Depth, Flaw, Selection } from '../../app/contract/cycle-event.ts';
import type { Phase, PhaseReport } from '../../app/contract/cycle.ts';
import type { Cost } from '../../app/contract/model.ts';
import { reasonInWords } from '../../app/contract/sleep.ts';
import { count } from '../kit/wording.ts';

export const PHASE_NAMES: Readonly<Record<Phase, string>> = {
  onset: 'Onset',
  replay: 'Replay',
  imagination: 'Imagination',
  integration: 'Integration',
  return: 'Return',
};

const DEPTHS: Readonly<Record<Depth, string>> = {
  deep: 'deep',
  standard: 'at standard depth',
  shallow: 'shallow',
  minimal: 'with no rounds of its own',
  none: 'with nothing to spend',
};

const SELECTIONS: Readonly<Record<Selection, string>> = {
  threat: 'drawn to what worried you',
  opportunity: 'drawn to what excited you',
  broad: 'ranging widely',
};

const FLAWS: Readonly<Record<Flaw, string>> = {
  incoherent: 'it made no sense',
  restatement: 'it only restated a note',
  repeat: 'it repeated an earlier idea',
  ungrounded: 'it strayed from its notes',
  weak: 'it scored too low',
};

/** "48 s", "3 min 5 s". */
export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole === 0 && seconds > 0) return 'under 1 s';
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function costInWords({ tokens, seconds }: Cost): string {
  return `${count(tokens, 'token')} in ${duration(seconds)}`;
}

export function outcomeInWords({ status, reason }: PhaseReport): string {
  const word = { done: 'Done', skipped: 'Skipped', stopped: 'Stopped', failed: 'Failed', running: 'Begun' }[
    status
  ];
  return reason === null ? word : `${word}: ${reasonInWords(reason)}`;
}

export function eventInWords(event: CycleEvent): string {
  switch (event.type) {
    case 'onset-started':
      return `Onset began ${DEPTHS[event.depth]}, ${SELECTIONS[event.selection]}.`;
    case 'depth-changed':
      return `From stage ${event.from} to ${event.to}, at temperature ${event.temperature}.`;
    case 'dali-interrupt':
      return `Round ${event.round} ended with ${event.captured} caught, after reaching temperature ${event.peakTemperature}.`;
    case 'fragment-captured':
      return `${event.kind === 'glimpse' ? 'Caught a glimpse' : 'Passed a hypothesis'}, with a score of ${event.score.toFixed(2)}.`;
    case 'fragment-discarded':
      return `Let a ${event.kind} go: ${FLAWS[event.reason]}.`;
    case 'onset-completed':
      return `Onset ended with ${count(event.captured, 'glimpse')}, for ${costInWords(event.cost)}.`;
    case 'alarm-abort':
      return `Woken, with ${count(event.saved, 'glimpse')} kept.`;
    case 'return-started':
      return `Began to wake, with ${count(event.ideas, 'idea')} for the morning.`;
    case 'return-completed':
      return 'Awake.';
  }
}
