import { DAY_MS } from '../../contract/dates.ts';
import type { Corpus } from '../../contract/graph.ts';
import { highest, shuffle, type Random } from '../../contract/random.ts';
import type { Mood } from '../../contract/sleep.ts';
import type { SourcePair, SourceQuote } from '../../contract/thought.ts';
import { languageName } from '../../text/language-name.ts';
import { bytesIn, isLeadIn, isProse, sentencesOf } from '../../text/prose.ts';
import { learnVocabulary, type Vocabulary } from '../../text/vocabulary.ts';
import { wordsOf } from '../../text/words.ts';

/** These bound the time and memory that a night takes. A larger folder is sampled anew each night. */
const MAX_NOTES = 4000;
const MAX_SNIPPETS = 15_000;
const MAX_SNIPPETS_PER_NOTE = 300;
/** So many of the newest and of the oldest notes are in every sample. */
const ALWAYS_READ = 60;
/** High enough that an aside seldom leads a note, and low enough that another snippet does each night. */
const CENTRALITY_PULL = 3;
const SUBJECT_WORDS = 2;
const LANGUAGE_CHARACTERS = 2000;

/** A piece of a passage: what the cycle thinks with, and what it quotes. */
export interface Snippet extends SourceQuote {
  /** Whole days since it was written. */
  readonly ageDays: number;
}

export interface SampledNote {
  readonly path: string;
  readonly ageDays: number;
  /** How many notes link to it. */
  readonly backlinks: number;
  /** Those that stand for the note tend to come first, and asides last. */
  readonly snippets: readonly Snippet[];
}

/** A passage in which light sleep found a feeling. */
export interface Felt {
  readonly passage: string;
  readonly intensity: number;
  readonly mood: Mood;
}

interface Remembered {
  readonly felt: readonly Felt[];
  /** The floor's far resonances, each with the passages that it met at. */
  readonly farPairs: readonly SourcePair[];
  /** The user's question, and the passages that answer it. */
  readonly theme?: { readonly question: string; readonly sources: readonly SourceQuote[] } | null;
  /** The notes that earlier thoughts still wait on. */
  readonly wanted: readonly string[];
  /** False for words that must reach no prompt. */
  readonly isMemory: (text: string) => boolean;
}

/** The notes as they were when the cycle began. Nothing that happens to the folder afterwards reaches it. */
export interface Snapshot extends Pick<Remembered, 'felt' | 'farPairs'> {
  /** In a random order. */
  readonly pages: readonly SampledNote[];
  readonly snippets: readonly Snippet[];
  /** The night's incubation theme: the user's question, and a snippet of each passage that answers it. */
  readonly theme: { readonly question: string; readonly snippets: readonly Snippet[] } | null;
  readonly vocabulary: Vocabulary;
  /** Whether the quote stands in that note, word for word. */
  readonly holds: (source: SourceQuote) => boolean;
  /** Two different notes that no link joins. */
  readonly areApart: (a: SourceQuote, b: SourceQuote) => boolean;
  /** What a prompt calls a source by: its note's title, or its own key words if that is only a date. */
  readonly subjectOf: (source: SourceQuote) => string;
  /** The language of its note, in words for a prompt. A quote alone is too short to tell by. */
  readonly languageOf: (source: SourceQuote) => string;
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
  const pages: SampledNote[] = [];
  let room = MAX_SNIPPETS;
  for (const { index, path, title, writtenMs } of readingOrder(corpus, remembered, random)) {
    if (room <= 0) break;
    const prose = corpus.passagesOf(index).filter(({ role }) => role === 'prose');
    const passages = shuffle(prose, random)
      .slice(0, MAX_SNIPPETS_PER_NOTE)
      .filter(({ text }) => remembered.isMemory(text));
    const snippets = passages
      .flatMap((passage) => {
        const ageDays = ageOf(passage.writtenMs ?? writtenMs);
        return snippetsOf(passage.text).map((quote) => ({ path, title, quote, ageDays }));
      })
      .slice(0, MAX_SNIPPETS_PER_NOTE);
    passagesByPath.set(
      path,
      prose.map(({ text }) => text),
    );
    if (snippets.length === 0) continue;
    pages.push({ path, ageDays: ageOf(writtenMs), backlinks: linksTo.get(path)?.length ?? 0, snippets });
    room -= snippets.length;
  }

  const snippets = pages.flatMap((page) => page.snippets);
  const vocabulary = learnVocabulary(snippets.map(({ quote }) => quote));
  const dated = new Set(notes.filter(({ role }) => role === 'dated').map(({ path }) => path));
  const linksFrom = (a: SourceQuote, b: SourceQuote): boolean =>
    linksTo.get(b.path)?.some(({ from }) => notes[from]?.path === a.path) ?? false;
  const snippetAt = ({ path, quote }: SourceQuote): Snippet | undefined => {
    const own = pages.find((page) => page.path === path)?.snippets ?? [];
    return vocabulary.closest(quote, own, 1, (snippet) => snippet.quote)[0];
  };
  const { theme } = remembered;
  return {
    theme: theme
      ? { question: theme.question, snippets: theme.sources.flatMap((source) => snippetAt(source) ?? []) }
      : null,
    pages: shuffle(pages, random).map((page) => ({
      ...page,
      snippets: byCentrality(page.snippets, vocabulary, random),
    })),
    snippets,
    vocabulary,
    felt: remembered.felt,
    farPairs: remembered.farPairs
      .map((pair) => pair.map(snippetAt))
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

/** A snippet is central if it has many of the words that the note's title and other snippets have too. */
function byCentrality(snippets: readonly Snippet[], { termsOf }: Vocabulary, random: Random): Snippet[] {
  const uses = Map.groupBy(
    snippets.flatMap(({ title, quote }) => [...termsOf(title), ...termsOf(quote)]),
    (term) => term,
  );
  const centrality = ({ quote }: Snippet): number =>
    termsOf(quote)
      .values()
      .reduce((sum, term) => sum + Math.log(1 + (uses.get(term)?.length ?? 0)), 1);
  return shuffle(snippets, random, (snippet) => centrality(snippet) ** CENTRALITY_PULL);
}

/** The notes that must be in the snapshot, and then the others as chance has it. */
function readingOrder(
  { graph }: Corpus,
  { farPairs, wanted, theme }: Remembered,
  random: Random,
): (Corpus['graph']['notes'][number] & { readonly index: number })[] {
  const notes = shuffle(
    graph.notes.map((note, index) => ({ ...note, index })).filter(({ role }) => role !== 'index'),
    random,
  );
  const needed = new Set([
    ...wanted,
    ...[...farPairs.flat(), ...(theme?.sources ?? [])].map(({ path }) => path),
  ]);
  const newest = highest(notes, ALWAYS_READ, ({ writtenMs }) => writtenMs);
  const oldest = highest(notes, ALWAYS_READ, ({ writtenMs }) => -writtenMs);
  const ordered = new Set([...newest, ...oldest, ...notes.filter(({ path }) => needed.has(path)), ...notes]);
  return [...ordered].slice(0, MAX_NOTES);
}

/** Less than this seldom holds a thought; more is slow for a small model, and too long to quote on a card. */
const MIN_SNIPPET_WORDS = 9;
const MAX_SNIPPET_BYTES = 300;
/** A piece this long is not joined by the next sentence. */
const ENOUGH_BYTES = 100;
/** Above what German, which capitalises its nouns, usually reaches. */
const MAX_CAPITALISED_SHARE = 0.45;

/** A run of names or titles, as in a reading list, says nothing to think with. */
function isCatalogue(text: string): boolean {
  return (text.match(/(?<![\p{L}'’])\p{Lu}/gu) ?? []).length > MAX_CAPITALISED_SHARE * wordsOf(text).length;
}

/** Cuts a passage into pieces of whole sentences, and keeps those that can stand alone. */
export function snippetsOf(passage: string): string[] {
  const pieces: string[] = [];
  let piece = '';
  for (const sentence of sentencesOf(passage)) {
    if (bytesIn(piece) >= ENOUGH_BYTES || bytesIn(piece + sentence) > MAX_SNIPPET_BYTES) {
      pieces.push(piece);
      piece = '';
    }
    piece += sentence;
  }
  return [...pieces, piece]
    .map((text) => text.trim())
    .filter((text) => bytesIn(text) <= MAX_SNIPPET_BYTES && wordsOf(text).length >= MIN_SNIPPET_WORDS)
    .filter((text) => isProse(text) && !isCatalogue(text) && !isLeadIn(text));
}
