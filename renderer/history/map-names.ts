import { widthInLetters } from '../kit/text-width.ts';

/** A star where the view puts it, in pixels. */
export interface Placed {
  readonly x: number;
  readonly y: number;
  readonly title: string;
}

const LONGEST_NAME = 28;
/** More would be a page of words and no longer a map. */
const MOST_NAMES = 60;
export const NAME_BELOW_PX = 22;
const NAME_ABOVE_PX = -14;
const LINE_PX = 20;
const GAP_PX = 6;
const LETTER_PX = 6.6;

export function shortName(title: string): string {
  const letters = Array.from(title);
  return letters.length > LONGEST_NAME
    ? `${letters
        .slice(0, LONGEST_NAME - 1)
        .join('')
        .trimEnd()}…`
    : title;
}

/**
 * Where each name goes, as the height of its baseline below its star: under it, else over it, else nowhere.
 * Earlier stars choose first. Zooming in makes room for more.
 */
export function placeNames<Star extends Placed>(stars: readonly Star[]): Map<Star, number> {
  const offsets = new Map<Star, number>();
  const taken: { x: number; y: number; reach: number }[] = [];
  for (const star of stars) {
    const reach = (widthInLetters(shortName(star.title)) * LETTER_PX) / 2 + GAP_PX;
    const offset = [NAME_BELOW_PX, NAME_ABOVE_PX].find((tried) =>
      taken.every(
        (name) =>
          Math.abs(name.y - star.y - tried) >= LINE_PX || Math.abs(name.x - star.x) >= name.reach + reach,
      ),
    );
    if (offset === undefined) continue;
    offsets.set(star, offset);
    taken.push({ x: star.x, y: star.y + offset, reach });
    if (taken.length === MOST_NAMES) break;
  }
  return offsets;
}
