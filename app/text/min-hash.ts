/** Enough to put a likeness within about 0.06 of the truth. */
const SLOTS = 64;
/** A word or two in an alphabet, a clause in Chinese: long enough that unrelated texts share few. */
const SHINGLE_CHARS = 8;
/** A hash's top six bits choose its slot, and the other 26 are its rank there. */
const EMPTY = 1 << 26;

const least = new Int32Array(SLOTS);

/** A small MinHash of a text. It tells how alike two texts are, and gives away none of their words. */
export function sketchOf(text: string): string {
  least.fill(EMPTY);
  let rolling = 0;
  for (let at = 0; at < text.length; at++) {
    // Each shift moves older characters up, until they fall off the top after `SHINGLE_CHARS` steps.
    rolling = ((rolling << (32 / SHINGLE_CHARS)) + Math.imul(text.charCodeAt(at), 0x9e3779b1)) | 0;
    const value = Math.imul(rolling ^ (rolling >>> 15), 0x85ebca6b);
    const slot = value >>> 26;
    const rank = value & (EMPTY - 1);
    if (rank < (least[slot] ?? 0)) least[slot] = rank;
  }
  const sketch = Buffer.allocUnsafe(SLOTS * 2);
  least.forEach((rank, slot) => sketch.writeUInt16LE(rank === EMPTY ? 0 : (rank % 0xffff) + 1, slot * 2));
  return sketch.toString('base64url');
}

/** A sketch's filled slots, each as one number that is the same in every sketch that shares it. */
export function featuresOf(sketch: string): number[] {
  const bytes = Buffer.from(sketch, 'base64url');
  const features: number[] = [];
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    const value = bytes.readUInt16LE(at);
    if (value !== 0) features.push((at << 16) | value);
  }
  return features;
}

/** From 0, for texts with nothing in common or no words at all, to 1. */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [featuresOf(a), new Set(featuresOf(b))];
  const slots = new Set([...ours, ...theirs].map((feature) => feature >>> 16));
  return ours.filter((feature) => theirs.has(feature)).length / Math.max(slots.size, 1);
}
