import { slotOf } from './hashing.ts';

/**
 * Numbers whole-number keys, such as hashes, in the order that they come. It is a hash table in typed arrays, since a
 * `Map` of a million such keys takes several times the memory and the time.
 */
export class Numbering {
  size = 0;
  #keys: Float64Array;
  /** A key's number plus one, or 0 where the slot is free. */
  #slots: Int32Array;
  #bits: number;

  /** The keys that are `known` get their places in it as their numbers. There is room for `expected` more. */
  constructor(known: Float64Array = new Float64Array(), expected = 0) {
    this.#bits = Math.ceil(Math.log2(known.length + expected + 1024)) + 1;
    this.#keys = new Float64Array(2 ** (this.#bits - 1));
    this.#slots = new Int32Array(2 ** this.#bits);
    for (let at = 0; at < known.length; at++) this.add(known[at] ?? 0);
  }

  /** The key's number, or -1. */
  find(key: number): number {
    return (this.#slots[this.#slotFor(key)] ?? 0) - 1;
  }

  /** The key's number, which is the next one if it had none. */
  add(key: number): number {
    if (this.size === this.#keys.length) this.#grow();
    const slot = this.#slotFor(key);
    if (this.#slots[slot] === 0) {
      this.#keys[this.size++] = key;
      this.#slots[slot] = this.size;
    }
    return (this.#slots[slot] ?? 0) - 1;
  }

  keyOf(number: number): number {
    return this.#keys[number] ?? 0;
  }

  /**
   * The keys that are still used, sorted, and by old number the new one or -1. Sorted keys get the same numbers in
   * whatever order they came.
   */
  settle(isUsed: Uint8Array): { keys: Float64Array; renumbered: Int32Array } {
    const used = new Float64Array(this.size);
    let count = 0;
    for (let number = 0; number < this.size; number++) if (isUsed[number]) used[count++] = this.keyOf(number);
    const keys = used.slice(0, count).sort();
    const renumbered = new Int32Array(this.size).fill(-1);
    for (let place = 0; place < count; place++) renumbered[this.find(keys[place] ?? 0)] = place;
    return { keys, renumbered };
  }

  #slotFor(key: number): number {
    for (let slot = slotOf(key, this.#bits); ; slot = (slot + 1) & (this.#slots.length - 1)) {
      const held = this.#slots[slot] ?? 0;
      if (held === 0 || this.#keys[held - 1] === key) return slot;
    }
  }

  #grow(): void {
    const larger = new Numbering(this.#keys);
    [this.#keys, this.#slots, this.#bits] = [larger.#keys, larger.#slots, larger.#bits];
  }
}
