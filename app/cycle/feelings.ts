import type { Mood } from '../contract/sleep.ts';

/**
 * Where each feeling lies at full intensity, as pleasure, arousal and dominance. A small model can name a
 * feeling but cannot place it on three axes, so the places are fixed here. They are rough estimates.
 */
const PLACES = {
  joy: [0.9, 0.5, 0.4],
  excitement: [0.7, 0.9, 0.4],
  pride: [0.8, 0.4, 0.8],
  love: [0.9, 0.3, 0.1],
  hope: [0.6, 0.3, 0.2],
  wonder: [0.6, 0.6, -0.2],
  relief: [0.7, -0.5, 0.3],
  sadness: [-0.8, -0.4, -0.5],
  loneliness: [-0.7, -0.5, -0.5],
  weariness: [-0.5, -0.8, -0.4],
  shame: [-0.7, 0.2, -0.7],
  worry: [-0.6, 0.6, -0.5],
  fear: [-0.8, 0.9, -0.7],
  frustration: [-0.6, 0.5, -0.2],
  anger: [-0.7, 0.9, 0.4],
  disgust: [-0.7, 0.3, 0.2],
} as const;

export type Feeling = keyof typeof PLACES;
export const FEELINGS = Object.keys(PLACES) as Feeling[];

export function moodOfFeeling(feeling: Feeling, intensity: number): Mood {
  const [pleasure, arousal, dominance] = PLACES[feeling];
  return { pleasure: pleasure * intensity, arousal: arousal * intensity, dominance: dominance * intensity };
}
