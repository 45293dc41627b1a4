import { forShared, increase, rowOf, rowSize } from '../../text/sparse-rows.ts';
import { cosine } from '../../text/tf-idf.ts';
import { areTwins } from '../candidates/twins.ts';
import { areLinked, pairKey, type Floor } from '../index/floor.ts';
import { hasEverydayName, isMention } from '../index/mentions.ts';
import { forNames } from '../index/names.ts';
import { rarity } from '../index/scales.ts';
import type { TokenizedPassage } from '../index/tokens.ts';
import { vectorOf } from '../index/vectors.ts';
import { MENTION } from './weights.ts';

const PUNCTUATION = /[^\p{L}\p{M}\p{N} '’-]/gu;
const POSSESSIVE = /['’]s$/i;

/** A name in a passage. `start` and `end` bound it in the passage's text. */
interface Occurrence {
  /** The passage's place among those of its note. */
  readonly passageAt: number;
  readonly start: number;
  readonly end: number;
  /** From 0 to 1: how surely such words are meant as the name. */
  readonly weight: number;
}

/** The prose of `from` names `to`, and no link joins them. */
export interface Mention {
  readonly from: number;
  readonly to: number;
  /** In the order of the note. Those of two mentions never overlap. */
  readonly occurrences: readonly Occurrence[];
  readonly score: number;
}

/** A note's mentions of others. An index, such as a README, is no subject. */
export function mentionsIn(floor: Floor, from: number): Mention[] {
  const isOpen = (to: number): boolean =>
    to !== from && floor.notes[to]?.role === 'note' && !areLinked(floor, from, to);
  // Most notes name only what they link to, and need not be read.
  if (!rowOf(floor.mentions.named, from).some(isOpen)) return [];
  const found = floor
    .read(from)
    .flatMap((read, at) => (read.passage.role === 'prose' ? namesIn(floor, from, read, at) : []));
  return [...Map.groupBy(found, ({ to }) => to)]
    .filter(([to]) => isOpen(to) && !areTwins(floor, from, to))
    .map(([to, occurrences]) => ({ from, to, occurrences, score: scoreOf(floor, from, to, occurrences) }));
}

interface MentionPair {
  readonly notes: readonly [number, number];
  /** One, or two where each note names the other. The surer name comes first. */
  readonly ways: readonly Mention[];
  readonly score: number;
}

/** Gathers mentions by their two notes, in the order given. Each further mention of one note, or in one, counts less. */
export function scorePairs(floor: Floor, mentions: readonly Mention[]): MentionPair[] {
  const scores = new Map<Mention, number>();
  const [timesNamed, timesNaming] = [new Int32Array(floor.notes.length), new Int32Array(floor.notes.length)];
  for (const mention of mentions.toSorted((a, b) => b.score - a.score)) {
    const repeats = Math.max(increase(timesNamed, mention.to), increase(timesNaming, mention.from)) - 1;
    scores.set(mention, mention.score * MENTION.perRepeat ** Math.min(repeats, MENTION.maxRepeats));
  }
  return [...Map.groupBy(mentions, ({ from, to }) => pairKey(floor, from, to)).values()].map((ways) => ({
    notes: [ways[0]?.from ?? 0, ways[0]?.to ?? 0],
    // Not by score, which moves with every edit in the folder, and would change the item's id.
    ways: ways.sort((a, b) => surestOf(b.occurrences) - surestOf(a.occurrences)),
    score: Math.max(...ways.map((mention) => scores.get(mention) ?? 0)),
  }));
}

function surestOf(occurrences: readonly Occurrence[]): number {
  return occurrences.reduce((most, { weight }) => Math.max(most, weight), 0);
}

/** Leftmost longest matching: "machine learning" does not also name "Learning". */
function namesIn(
  floor: Floor,
  from: number,
  { passage, words, tokens }: TokenizedPassage,
  passageAt: number,
): (Occurrence & { readonly to: number })[] {
  const longest = new Map<number, { last: number; notes: number[] }>();
  forNames(floor.nameTrie(), tokens, (note, first, last) => {
    const known = longest.get(first);
    if (known?.last === last) known.notes.push(note);
    else longest.set(first, { last, notes: [note] });
  });
  // Text that several notes hold is likely a template's.
  const copies = floor.copies[(floor.firstPassages[from] ?? 0) + passageAt] ?? 1;
  let reached = -1;
  return [...longest].flatMap(([first, { last, notes }]) => {
    if (first <= reached) return [];
    reached = last;
    if (!isMention(tokens, first, last)) return [];
    const to = likeliestOf(floor, from, notes);
    const [start, end] = [words[first]?.start ?? 0, words[last]?.end ?? 0];
    const names = floor.notes[to]?.names ?? [];
    // "Burn, kindly" is not the note "Burn kindly".
    const signs = passage.text.slice(start, end).match(PUNCTUATION) ?? [];
    if (!signs.every((sign) => names.some((name) => name.includes(sign)))) return [];
    // A possessive stays outside the link.
    const isPossessive =
      POSSESSIVE.test(words[last]?.text ?? '') && !names.some((name) => POSSESSIVE.test(name));
    const weight = first < last ? 1 : oneWordWeight(floor, to, words[first]?.text ?? '');
    return [{ to, passageAt, start, end: isPossessive ? end - 2 : end, weight: weight / copies }];
  });
}

function oneWordWeight(floor: Floor, to: number, word: string): number {
  // An ending may replace a last letter: "theory", "theories".
  const grows = (short: string, long: string): boolean => long.startsWith(short.replace(/[ey]$/, ''));
  const isInflection = floor.notes[to]?.names
    .map((name) => name.toLowerCase().replace(/^[^\p{L}\p{N}]+/u, ''))
    .some((name) => grows(name, word) || grows(word, name));
  return (
    (hasEverydayName(floor, to) ? MENTION.everydayWord : MENTION.oneWord) *
    (isInflection ? 1 : MENTION.derivedWord)
  );
}

/** Of the notes that share a name, the one that `from` means: itself, one that it is linked with, or the most alike. */
function likeliestOf(floor: Floor, from: number, namesakes: readonly number[]): number {
  return (
    namesakes.find((note) => note === from || areLinked(floor, from, note)) ??
    namesakes.reduce((best, note) =>
      supportOf(floor, from, note) > supportOf(floor, from, best) ? note : best,
    )
  );
}

/** A rare name, between notes that have more than the name in common, is likeliest to mean the note. */
function scoreOf(floor: Floor, from: number, to: number, occurrences: readonly Occurrence[]): number {
  const { mentions, notes, neighbours } = floor;
  return (
    rarity(rowSize(mentions.namers, to), notes.length) ** MENTION.rarityPower *
    Math.min(occurrences.length, MENTION.maxTimes) ** MENTION.timesPower *
    surestOf(occurrences) *
    supportOf(floor, from, to) *
    (1 + Math.min(rowSize(neighbours, to), MENTION.maxLinks)) ** MENTION.linksPower
  );
}

/** What two notes share beside the name: their words, and the notes that both are linked with. */
function supportOf({ vectors, neighbours, conductance }: Floor, a: number, b: number): number {
  let shared = 0;
  forShared(rowOf(neighbours, a), rowOf(neighbours, b), (note) => (shared += conductance[note] ?? 0));
  return (
    MENTION.bareSupport +
    cosine(vectorOf(vectors, a), vectorOf(vectors, b), true) +
    MENTION.sharedNeighbour * Math.sqrt(shared)
  );
}
