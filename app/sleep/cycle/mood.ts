import type { Selection } from '../../contract/cycle-event.ts';
import type { Mood } from '../../contract/sleep.ts';

const AROUSED = 0.3;
const PLEASED = 0.2;
/** A mood that has moved further than this, since the selection was made, makes it anew. */
const MOOD_SHIFT = 0.15;
/** How far one round's passages draw the mood towards their own. */
const TINT = 0.25;

export const NEUTRAL: Mood = { pleasure: 0, arousal: 0, dominance: 0 };

export function selectionFor(mood: Mood | null): Selection {
  if (mood === null || mood.arousal <= AROUSED) return 'broad';
  if (mood.pleasure < -PLEASED) return 'threat';
  return mood.pleasure > PLEASED ? 'opportunity' : 'broad';
}

export function moodDistance(a: Mood, b: Mood): number {
  return Math.hypot(a.pleasure - b.pleasure, a.arousal - b.arousal, a.dominance - b.dominance);
}

export function tint(mood: Mood, tones: readonly Mood[]): Mood {
  const along = (axis: keyof Mood): number =>
    tones.reduce((value, tone) => value + (TINT * (tone[axis] - mood[axis])) / tones.length, mood[axis]);
  return { pleasure: along('pleasure'), arousal: along('arousal'), dominance: along('dominance') };
}

/** The mood that selection follows: the one that it was last made from, until the present one has left that behind. */
export function guidingMood(guiding: Mood, present: Mood): Mood {
  return moodDistance(guiding, present) > MOOD_SHIFT ? present : guiding;
}
