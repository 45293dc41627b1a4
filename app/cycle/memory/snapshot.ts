import { DAY_MS } from '../../contract/dates.ts';
import type { Corpus } from '../../contract/graph.ts';
import { highest, shuffle, type Random } from '../../contract/random.ts';
import type { Mood } from '../../contract/sleep.ts';
import { languageName } from '../../text/language.ts';
import { learnVocabulary, type Vocabulary } from '../../text/vocabulary.ts';
import type { Source, SourcePair } from '../thought.ts';
import { cutUp } from './cut-up.ts';

/** These bound the time and memory that a night takes. A larger folder is sampled anew each night. */
const MAX_NOTES = 4000;
const MAX_SCRAPS = 15_000;
const MAX_SCRAPS_PER_NOTE = 300;
/** So many of the newest and of the oldest notes are in every sample. */
const ALWAYS_READ = 60;
/** High enough that an aside seldom leads a note, and low enough that another scrap does each night. */
const CENTRALITY_PULL = 3;
const SUBJECT_WORDS = 2;
const LANGUAGE_CHARACTERS = 2000;

/** A piece of a passage: what the cycle thinks with, and what it quotes. */
export interface Scrap extends Source {
  /** Whole days since it was written. */
  readonly ageDays: number;
}

export interface Page {
  readonly path: string;
  readonly ageDays: number;
  /** How many notes link to it. */
  readonly backlinks: number;
  /** Those that stand for the note tend to come first, and asides last. */
  readonly scraps: readonly Scrap[];
}

/** A passage in which light sleep found a feeling. */
export interface Felt {
  readonly passage: string;
  readonly intensity: number;
  readonly mood: Mood;
}

export interface Remembered {
  readonly felt: readonly Felt[];
  /** The floor's far resonances, each with the passages that it met at. */
  readonly farPairs: readonly SourcePair[];
  /** The notes that earlier thoughts still wait on. */
  readonly wanted: readonly string[];
  /** False for words that must reach no prompt. */
  readonly isMemory: (text: string) => boolean;
}

/** The notes as they were when the cycle began. Nothing that happens to the folder afterwards reaches it. */
export interface Snapshot extends Pick<Remembered, 'felt' | 'farPairs'> {
  /** In a random order. */
  readonly pages: readonly Page[];
  readonly scraps: readonly Scrap[];
  readonly vocabulary: Vocabulary;
  /** Whether the quote stands in that note, word for word. */
  readonly holds: (source: Source) => boolean;
  /** Two different notes that no link joins. */
  readonly areApart: (a: Source, b: Source) => boolean;
  /** What a prompt calls a source by: its note's title, or its own key words if that is only a date. */
  readonly subjectOf: (source: Source) => string;
  /** The language of its note, in words for a prompt. A quote alone is too short to tell by. */
  readonly languageOf: (source: Source) => string;
}

export function takeSnapshot(
  corpus: Corpus,
  remembered: Remembered,
  { random, nowMs }: { readonly random: Random; readonly nowMs: number },
): Snapshot {
  const { notes, links } = corpus.graph;
  const ageOf = (writtenMs: number): number => Math.max(0, Math.floor((nowMs - writtenMs) / DAY_MS));
  const linksTo = Map.groupBy(links, ({ to }) => notes[to]?.path);
  const passagesByPath = new Map<string, readonly string[]>();
  const pages: Page[] = [];
  let room = MAX_SCRAPS;
  for (const { index, path, title, writtenMs } of readingOrder(corpus, remembered, random)) {
    if (room <= 0) break;
    const prose = corpus.passagesOf(index).filter(({ role }) => role === 'prose');
    const passages = shuffle(prose, random)
      .slice(0, MAX_SCRAPS_PER_NOTE)
      .filter(({ text }) => remembered.isMemory(text));
    const scraps = passages
      .flatMap((passage) => {
        const ageDays = ageOf(passage.writtenMs ?? writtenMs);
        return cutUp(passage.text).map((quote) => ({ path, title, quote, ageDays }));
      })
      .slice(0, MAX_SCRAPS_PER_NOTE);
    passagesByPath.set(
      path,
      prose.map(({ text }) => text),
    );
    if (scraps.length === 0) continue;
    pages.push({ path, ageDays: ageOf(writtenMs), backlinks: linksTo.get(path)?.length ?? 0, scraps });
    room -= scraps.length;
  }

  const scraps = pages.flatMap((page) => page.scraps);
  const vocabulary = learnVocabulary(scraps.map(({ quote }) => quote));
  const dated = new Set(notes.filter(({ role }) => role === 'dated').map(({ path }) => path));
  const linksFrom = (a: Source, b: Source): boolean =>
    linksTo.get(b.path)?.some(({ from }) => notes[from]?.path === a.path) ?? false;
  const scrapAt = ({ path, quote }: Source): Scrap | undefined => {
    const own = pages.find((page) => page.path === path)?.scraps ?? [];
    return vocabulary.closest(quote, own, 1, (scrap) => scrap.quote)[0];
  };
  return {
    pages: shuffle(pages, random).map((page) => ({
      ...page,
      scraps: byCentrality(page.scraps, vocabulary, random),
    })),
    scraps,
    vocabulary,
    felt: remembered.felt,
    farPairs: remembered.farPairs
      .map((pair) => pair.map(scrapAt))
      .flatMap(([from, to]) => (from && to ? [[from, to] as const] : [])),
    holds: ({ path, quote }) =>
      quote !== '' &&
      remembered.isMemory(quote) &&
      (passagesByPath.get(path)?.some((text) => text.includes(quote)) ?? false),
    areApart: (a, b) => a.path !== b.path && a.quote !== b.quote && !linksFrom(a, b) && !linksFrom(b, a),
    languageOf: ({ path, quote }) =>
      languageName([quote, ...(passagesByPath.get(path) ?? [])].join('\n').slice(0, LANGUAGE_CHARACTERS)),
    subjectOf: ({ path, title, quote }) =>
      dated.has(path) ? vocabulary.keyWords(quote, SUBJECT_WORDS).join(', ') : title,
  };
}

/** A scrap is central if it has many of the words that the note's title and other scraps have too. */
function byCentrality(scraps: readonly Scrap[], { termsOf }: Vocabulary, random: Random): Scrap[] {
  const uses = Map.groupBy(
    scraps.flatMap(({ title, quote }) => [...termsOf(title), ...termsOf(quote)]),
    (term) => term,
  );
  const centrality = ({ quote }: Scrap): number =>
    termsOf(quote)
      .values()
      .reduce((sum, term) => sum + Math.log(1 + (uses.get(term)?.length ?? 0)), 1);
  return shuffle(scraps, random, (scrap) => centrality(scrap) ** CENTRALITY_PULL);
}

/** The notes that must be in the snapshot, and then the others as chance has it. */
function readingOrder(
  { graph }: Corpus,
  { farPairs, wanted }: Remembered,
  random: Random,
): (Corpus['graph']['notes'][number] & { readonly index: number })[] {
  const notes = shuffle(
    graph.notes.map((note, index) => ({ ...note, index })).filter(({ role }) => role !== 'index'),
    random,
  );
  const needed = new Set([...wanted, ...farPairs.flat().map(({ path }) => path)]);
  const newest = highest(notes, ALWAYS_READ, ({ writtenMs }) => writtenMs);
  const oldest = highest(notes, ALWAYS_READ, ({ writtenMs }) => -writtenMs);
  const ordered = new Set([...newest, ...oldest, ...notes.filter(({ path }) => needed.has(path)), ...notes]);
  return [...ordered].slice(0, MAX_NOTES);
}
