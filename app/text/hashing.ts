// Hashes of 52 bits, which fit in a number. Among a million of them, two are equal once in ten thousand times.

const HALF = 2 ** 32;

/** `seed` is a hash to go on from. */
export function hashOf(text: string, seed = 1): number {
  let high = (seed / HALF) | 0;
  let low = scramble(seed | 0, 0xc2b2ae35);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = scramble(high ^ code, 0x9e3779b1);
    low = scramble(low + code, 0x85ebca6b);
  }
  return mixHash((high >>> 12) * HALF + (low >>> 0), text.length);
}

/** Adds a hash, or any whole number, to a hash. The order counts. */
export function mixHash(hash: number, value: number): number {
  const low = scramble(scramble(hash | 0, 0x9e3779b1) ^ value, 0x85ebca6b);
  const high = scramble(scramble((hash / HALF) ^ low, 0xc2b2ae35) + ((value / HALF) | 0), 0x27d4eb2f);
  return (high >>> 12) * HALF + ((low ^ scramble(high, 0x165667b1)) >>> 0);
}

/** A place for a whole number of up to 53 bits in a table of `2 ** bits`. */
export function slotOf(key: number, bits: number): number {
  return Math.imul(Math.imul(key / HALF, 0x85ebca6b) ^ key, 0x9e3779b1) >>> (32 - bits);
}

function scramble(bits: number, odd: number): number {
  const product = Math.imul(bits, odd);
  return product ^ (product >>> 15);
}
