import { seededRandom } from '../../app/contract/random.ts';

/** A place in the constellation's box, in per cent of its width and height. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Sky {
  /** The path's stars in order. The first and the last stand over the two titles. */
  readonly stars: readonly Point[];
  /** Faint stars that mean nothing. */
  readonly dust: readonly (Point & { readonly radius: number })[];
}

const LEFT = 24;
const RIGHT = 76;
const HORIZON = 88;
/** The heights of the stars between the ends, for as many as fit under one arch. */
const ARCHES = [[], [36], [36, 46], [54, 30, 50]];
const DUST_COUNT = 20;

/** Lays a path out as an uneven arch. The same seed always draws the same figure. */
export function drawSky(seed: number, starCount: number): Sky {
  const random = seededRandom(seed);
  const step = (RIGHT - LEFT) / (starCount - 1);
  const sway = (reach: number): number => (random() - 0.5) * 2 * reach;

  const stars = Array.from({ length: starCount }, (_, index) => {
    const x = LEFT + index * step;
    if (index === 0 || index === starCount - 1) return { x, y: HORIZON };
    // On a long path, stars stand high and low by turns, which keeps their names apart.
    const y = ARCHES[starCount - 2]?.[index - 1] ?? (index % 2 === 1 ? 32 : 50);
    return { x: starCount === 3 ? x : x + sway(step * 0.12), y: y + sway(3) };
  });
  const dust = Array.from({ length: DUST_COUNT }, (_, index) => {
    // It keeps to the flanks, where no speck can be taken for a name's punctuation.
    const fromEdge = 3 + (24 * (index + random())) / DUST_COUNT;
    return {
      x: index % 2 === 0 ? fromEdge : 100 - fromEdge,
      y: 6 + (fromEdge < LEFT - 3 ? 80 : 50) * random(),
      radius: 0.65 + 0.8 * random() ** 2,
    };
  });
  return { stars, dust };
}
