/** Enough to put a likeness within about 0.06 of the truth. */
const SLOTS = 64;
/** A word or two in an alphabet, a clause in Chinese: long enough that unrelated texts share few. */
const SHINGLE_CHARS = 8;
const EMPTY = 0xffffffff;

/** A small MinHash of a text. It tells how alike two texts are, and gives away none of their words. */
export function sketchOf(text: string): string {
  const least = new Uint32Array(SLOTS).fill(EMPTY);
  let rolling = 0;
  for (let at = 0; at < text.length; at++) {
    // Each shift moves older characters up, until they fall off the top after `SHINGLE_CHARS` steps.
    rolling = ((rolling << (32 / SHINGLE_CHARS)) + Math.imul(text.charCodeAt(at), 0x9e3779b1)) | 0;
    const mixed = Math.imul(rolling ^ (rolling >>> 15), 0x85ebca6b);
    const value = (mixed ^ (mixed >>> 13)) >>> 0;
    if (value < (least[value % SLOTS] ?? 0)) least[value % SLOTS] = value;
  }
  const sketch = Buffer.alloc(SLOTS * 2);
  least.forEach((value, slot) => {
    if (value !== EMPTY) sketch.writeUInt16LE(((value >>> 6) % 0xffff) + 1, slot * 2);
  });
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
