/** A star where the view puts it, in pixels. */
export interface Placed {
  readonly x: number;
  readonly y: number;
  readonly title: string;
}

const LONGEST_NAME = 28;
const LINE_PX = 17;
/** A generous guess, since measuring each name would stall a drag. Wide scripts take a whole em. */
const LETTER_PX = { narrow: 6.8, wide: 13 };
/** The first code point of the East Asian blocks. */
const FIRST_WIDE = 0x2e80;

export function shortName(title: string): string {
  const letters = Array.from(title);
  return letters.length > LONGEST_NAME
    ? `${letters
        .slice(0, LONGEST_NAME - 1)
        .join('')
        .trimEnd()}…`
    : title;
}

/** Those of the stars whose names fit without touching, earlier ones first. Zooming in makes room for more. */
export function namedStars<Star extends Placed>(stars: readonly Star[]): Set<Star> {
  const named = new Map<Star, number>();
  for (const star of stars) {
    const halfWidth = widthOf(shortName(star.title)) / 2 + 4;
    const touches = named
      .entries()
      .some(
        ([other, reach]) =>
          Math.abs(other.y - star.y) < LINE_PX && Math.abs(other.x - star.x) < reach + halfWidth,
      );
    if (!touches) named.set(star, halfWidth);
  }
  return new Set(named.keys());
}

function widthOf(name: string): number {
  return Array.from(name).reduce(
    (width, letter) => width + (letter.charCodeAt(0) >= FIRST_WIDE ? LETTER_PX.wide : LETTER_PX.narrow),
    0,
  );
}
