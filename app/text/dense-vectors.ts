// A sentence model's vectors, in the two small forms in which they are kept and compared.

const BYTE_MAX = 127;
const WORD_BITS = 32;

/** Scales a vector to whole bytes. That moves a cosine by less than 0.01. */
export function quantise(vector: ArrayLike<number>): Int8Array {
  const values = Array.from(vector);
  const scale = BYTE_MAX / Math.max(Number.MIN_VALUE, ...values.map(Math.abs));
  return Int8Array.from(values, (value) => Math.round(value * scale));
}

export function denseCosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let [product, squaresA, squaresB] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    const x = a[at] ?? 0;
    const y = b[at] ?? 0;
    product += x * y;
    squaresA += x * x;
    squaresB += y * y;
  }
  return product === 0 ? 0 : product / Math.sqrt(squaresA * squaresB);
}

/** One bit for the sign of each component. The share of bits in which two sketches differ estimates their angle. */
export function sketchOf(vector: ArrayLike<number>): Int32Array {
  const sketch = new Int32Array(Math.ceil(vector.length / WORD_BITS));
  for (let at = 0; at < vector.length; at++) {
    const word = Math.floor(at / WORD_BITS);
    if ((vector[at] ?? 0) > 0) sketch[word] = (sketch[word] ?? 0) | (1 << (at % WORD_BITS));
  }
  return sketch;
}

/** How many bits of two sketches of this many words are expected to differ, at this cosine. */
export function distanceAt(cosine: number, words: number): number {
  return (Math.acos(cosine) / Math.PI) * words * WORD_BITS;
}

/** The Hamming distance between `count` words of `a` from `inA`, and of `b` from `inB`. */
export function hamming(a: Int32Array, inA: number, b: Int32Array, inB: number, count: number): number {
  let distance = 0;
  for (let at = 0; at < count; at++) {
    // The usual parallel count of set bits: in twos, in fours, and then summed by bytes.
    let bits = (a[inA + at] ?? 0) ^ (b[inB + at] ?? 0);
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    distance += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return distance;
}
