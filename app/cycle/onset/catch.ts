import { KEEP_SCORE } from '../../contract/onset-settings.ts';
import { eventOf, type Judgement, observe, rejected } from '../judging/observer.ts';
import type { Sleeper } from '../sleeper.ts';
import { keptOf, type Thought } from '../thought.ts';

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

/** Glimpses of earlier cycles that were cut off from their judgement, or whose time in staging is over. */
export function dueForJudgement({ notebook, now, pollSeconds }: Sleeper): Thought[] {
  const stagedBeforeMs = now() - STAGED_POLLS * pollSeconds * 1000;
  return notebook
    .thoughts('glimpse')
    .filter(({ isTonight }) => !isTonight)
    .filter(({ state, createdMs }) => state === 'raw' || (state === 'staged' && createdMs <= stagedBeforeMs));
}

export async function judgeGlimpse(sleeper: Sleeper, glimpse: Thought): Promise<Judgement> {
  const { notebook, snapshot, settings } = sleeper;
  if (!glimpse.sources.every(snapshot.holds)) return rejected('ungrounded');
  const earlier = keptOf([...notebook.thoughts('glimpse'), ...notebook.thoughts('hypothesis')]);
  return (await observe(sleeper, glimpse, { earlier, rate: settings.observer })) ?? rejected('weak');
}

export function recordJudgement({ notebook, settings }: Sleeper, glimpse: Thought, judged: Judgement): void {
  const { score, marker, isSound } = judged;
  const state = fateOf(score, glimpse, settings.confidenceFloor);
  notebook.atomically(() => {
    notebook.settle(glimpse, { state, score, marker, isSound });
    if (state === 'kept') notebook.publish({ ...glimpse, score, marker }, KEEP_SCORE);
    if (state !== 'staged') notebook.emit(eventOf(glimpse, judged, state === 'kept'));
  });
}
