import { KEEP_SCORE } from '../../contract/settings.ts';
import type { Thought } from '../../contract/thought.ts';
import { assess, eventOf, rejected, type Assessment } from '../cycle/observer.ts';
import { keptOf, type PhaseContext } from '../cycle/phase.ts';

const STAGED_POLLS = 50;

/** A glimpse between the floor and `KEEP_SCORE` is staged once. If it is no better the second time, it goes. */
export function fateOf(
  score: number,
  { state }: Pick<Thought, 'state'>,
  confidenceFloor: number,
): 'kept' | 'staged' | 'discarded' {
  if (score === 0 || score < confidenceFloor) return 'discarded';
  if (score >= KEEP_SCORE) return 'kept';
  return state === 'staged' ? 'discarded' : 'staged';
}

/** Glimpses of earlier cycles that were cut off from their assessment, or whose time in staging is over. */
export function dueForAssessment({ notebook, now, pollSeconds }: PhaseContext): Thought[] {
  const stagedBeforeMs = now() - STAGED_POLLS * pollSeconds * 1000;
  return notebook
    .thoughts('glimpse')
    .filter(({ isTonight }) => !isTonight)
    .filter(({ state, createdMs }) => state === 'raw' || (state === 'staged' && createdMs <= stagedBeforeMs));
}

export async function judgeGlimpse(phase: PhaseContext, glimpse: Thought): Promise<Assessment> {
  const { notebook, snapshot, settings } = phase;
  if (!glimpse.sources.every(snapshot.holds)) return rejected('ungrounded');
  const earlier = keptOf([...notebook.thoughts('glimpse'), ...notebook.thoughts('hypothesis')]);
  return (await assess(phase, glimpse, { earlier, rate: settings.observer })) ?? rejected('weak');
}

export function recordAssessment(
  { notebook, settings }: PhaseContext,
  glimpse: Thought,
  judged: Assessment,
): void {
  const { score, marker, isSound } = judged;
  const state = fateOf(score, glimpse, settings.confidenceFloor);
  notebook.atomically(() => {
    notebook.settle(glimpse, { state, score, marker, isSound });
    if (state === 'kept') notebook.publish({ ...glimpse, score, marker }, KEEP_SCORE);
    if (state !== 'staged') notebook.emit(eventOf(glimpse, judged, state === 'kept'));
  });
}
