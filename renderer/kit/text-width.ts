/** The first code point of the East Asian blocks, whose letters are twice as wide as Latin ones. */
const FIRST_WIDE = 0x2e80;

/** Roughly how much room a text takes, in Latin letters, without the cost of laying it out. */
export function widthInLetters(text: string): number {
  return Array.from(text).reduce((width, letter) => width + (letter.charCodeAt(0) >= FIRST_WIDE ? 2 : 1), 0);
}
