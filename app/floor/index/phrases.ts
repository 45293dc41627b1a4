import { slotOf } from '../../text/hashing.ts';
import { freshAmong } from '../../text/lineage.ts';
import { rowStart } from '../../text/sparse-rows.ts';
import { release } from '../../text/splice.ts';
import { TEXT } from '../weights.ts';
import { hasOwnWords, noteCountOf, type TokenizedCorpus } from './corpus.ts';
import { isAfterBreak, isInReference, isOwnWord, termIn } from './tokens.ts';

// A phrase is two words that stand together in a clause. Its key is made of their terms. Only those that several
// notes hold are listed, since a list of all would not fit in memory.

const MOST_TERMS = 2 ** 26;
const FILTER_BITS = 20;

const keyOf = (first: number, second: number): number => first * MOST_TERMS + second;
export const firstTermOf = (key: number): number => Math.floor(key / MOST_TERMS);
export const secondTermOf = (key: number): number => key & (MOST_TERMS - 1);

/** Visits each phrase of one passage, with the places of its two words. */
export function forPhrases(
  tokens: ArrayLike<number>,
  visit: (key: number, first: number, last: number) => void,
  start = 0,
  end = tokens.length,
): void {
  let first = -1;
  for (let at = start; at < end; at++) {
    const token = tokens[at] ?? 0;
    if (isAfterBreak(token) || isInReference(token)) first = -1;
    if (!isOwnWord(token)) continue;
    if (first >= 0 && at - first <= TEXT.phraseReach)
      visit(keyOf(termIn(tokens[first] ?? 0), termIn(token)), first, at);
    first = at;
  }
}

interface Changes {
  /** By note: -1 if its own words are not as they were. */
  readonly origins: Int32Array;
  /** The phrases that were listed, in the old terms. */
  readonly before: Float64Array;
  /** The places in `before` of those that a changed or deleted note held. */
  readonly doubted: readonly number[];
  readonly terms: Int32Array;
}

interface Update {
  /** The keys of the phrases that several notes hold, sorted. */
  readonly phrases: Float64Array;
  /** By old number the new one, or -1. */
  readonly renumbered: Int32Array;
  /** The other notes that hold a phrase which has joined the list or left it. */
  readonly affected: readonly number[];
}

/** Counts again only the phrases that the changed notes hold or held. */
export function updatePhrases(corpus: TokenizedCorpus, { origins, before, doubted, terms }: Changes): Update {
  const old = renumberKeys(before, terms);
  // A filter of one byte a slot. What passes it by chance is only counted again.
  const filter = new Uint8Array(2 ** FILTER_BITS);
  const doubt = (key: number): void => void (filter[slotOf(key, FILTER_BITS)] = 1);
  for (const note of freshAmong(origins)) forPhrasesOfNote(corpus, note, doubt);
  for (const place of doubted) doubt(old[place] ?? -1);
  const { repeated, holders } = findRepeated(corpus, origins, filter);

  const phrases = new Float64Array(old.length + repeated.length);
  const renumbered = new Int32Array(old.length).fill(-1);
  const affected: number[] = [];
  // A phrase that two unchanged notes hold was listed and stays so. Any other has one such holder at most.
  const affect = (key: number): void => {
    const holder = holders.get(key);
    if (holder !== undefined) affected.push(holder);
  };
  let count = 0;
  for (let place = 0, next = 0; place <= old.length; place++) {
    const key = place < old.length ? (old[place] ?? -1) : Infinity;
    for (; next < repeated.length && (repeated[next] ?? 0) < key; next++)
      affect((phrases[count++] = repeated[next] ?? 0));
    if (key < 0 || key === Infinity) continue;
    const isRepeated = next < repeated.length && repeated[next] === key;
    if (isRepeated) next++;
    if (isRepeated || !filter[slotOf(key, FILTER_BITS)]) phrases[(renumbered[place] = count++)] = key;
    else affect(key);
  }
  return { phrases: phrases.slice(0, count), renumbered, affected };
}

/** -1 for a phrase with a term that is gone. */
function renumberKeys(keys: Float64Array, terms: Int32Array): Float64Array {
  const renumbered = new Float64Array(keys.length);
  for (let at = 0; at < keys.length; at++) {
    const first = terms[firstTermOf(keys[at] ?? 0)] ?? -1;
    const second = terms[secondTermOf(keys[at] ?? 0)] ?? -1;
    renumbered[at] = first < 0 || second < 0 ? -1 : keyOf(first, second);
  }
  return renumbered;
}

function forPhrasesOfNote(corpus: TokenizedCorpus, note: number, visit: (key: number) => void): void {
  const { firstPassages, tokens } = corpus;
  for (let passage = firstPassages[note] ?? 0; passage < (firstPassages[note + 1] ?? 0); passage++) {
    if (hasOwnWords(corpus, passage))
      forPhrases(tokens.items, visit, rowStart(tokens, passage), rowStart(tokens, passage + 1));
  }
}

/** Of the phrases that pass the filter: those that several notes hold, sorted, and an unchanged holder of each. */
function findRepeated(
  corpus: TokenizedCorpus,
  origins: Int32Array,
  filter: Uint8Array,
): { repeated: Float64Array; holders: ReadonlyMap<number, number> } {
  const all = new Float64Array(corpus.tokens.items.length);
  const holders = new Map<number, number>();
  const ofNote = new Set<number>();
  const collect = (key: number): void => {
    if (filter[slotOf(key, FILTER_BITS)]) ofNote.add(key);
  };
  let length = 0;
  for (let note = 0; note < noteCountOf(corpus); note++) {
    forPhrasesOfNote(corpus, note, collect);
    if (ofNote.size === 0) continue;
    for (const key of ofNote) {
      all[length++] = key;
      if (origins[note] !== -1) holders.set(key, note);
    }
    ofNote.clear();
  }
  all.subarray(0, length).sort();
  let count = 0;
  for (let at = 1; at < length; at++) {
    const key = all[at] ?? 0;
    if (key === all[at - 1] && (count === 0 || key !== all[count - 1])) all[count++] = key;
  }
  const repeated = all.slice(0, count);
  release(all);
  return { repeated, holders };
}
