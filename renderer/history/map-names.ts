import { widthInLetters } from '../kit/wording.ts';

/** A star where the view puts it, in pixels. */
interface Placed {
  readonly x: number;
  readonly y: number;
  readonly title: string;
  readonly prefersAbove: boolean;
}

/** The room that something takes: its middle, and how far it reaches across and down from there. */
interface Box {
  readonly x: number;
  readonly y: number;
  readonly across: number;
  readonly down: number;
}

export const NAME_BELOW_PX = 18;
const LONGEST_NAME = 28;
const LETTER_PX = 6.6;
const HALF_LINE_PX = 9;
const STAR_PX = 4;
/** More would be a page of words and no longer a map. */
const MOST_NAMES = 80;
/** The first few stars are named even in a crowd, so that the map has landmarks. */
const LANDMARKS = 5;

export function shortName(title: string): string {
  const letters = Array.from(title);
  if (letters.length <= LONGEST_NAME) return title;
  const kept = letters.slice(0, LONGEST_NAME - 1).join('');
  return `${kept.trimEnd()}…`;
}

/**
 * How far below its star each name goes: on its preferred side, else on the other, else nowhere.
 * Earlier stars choose first, and zooming in makes room for more.
 */
export function placeNames<Star extends Placed>(stars: readonly Star[]): Map<Star, number> {
  const starBoxes = stars.map(({ x, y }) => ({ x, y, across: STAR_PX, down: STAR_PX }));
  const nameBoxes: Box[] = [];
  const offsets = new Map<Star, number>();

  for (const [rank, star] of stars.entries()) {
    const across = (widthInLetters(shortName(star.title)) * LETTER_PX) / 2 + STAR_PX;
    const preferred = star.prefersAbove ? -NAME_BELOW_PX : NAME_BELOW_PX;
    const free = [preferred, -preferred]
      .map((offset) => ({ offset, x: star.x, y: star.y + offset, across, down: HALF_LINE_PX }))
      .filter((box) => isClear(box, nameBoxes));
    const box = free.find((each) => isClear(each, starBoxes)) ?? (rank < LANDMARKS ? free[0] : undefined);
    if (!box) continue;
    offsets.set(star, box.offset);
    if (nameBoxes.push(box) === MOST_NAMES) break;
  }
  return offsets;
}

function isClear(box: Box, others: readonly Box[]): boolean {
  return others.every(
    ({ x, y, across, down }) =>
      Math.abs(x - box.x) >= across + box.across || Math.abs(y - box.y) >= down + box.down,
  );
}
