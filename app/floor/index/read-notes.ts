import type { Corpus, Note, Reference } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { mixHash } from '../../text/hashing.ts';
import { detectLanguage } from '../../text/language.ts';
import type { Lexicon } from '../../text/lexicon.ts';
import { RowWriter } from '../../text/sparse-rows.ts';
import { splitWords } from '../../text/words.ts';
import { NAMES, TEXT } from '../weights.ts';
import { isWithin } from './boilerplate.ts';
import { ROLE, type TokenizedCorpus } from './corpus.ts';
import {
  clarityOf,
  isContent,
  isInReference,
  isOwnWord,
  termIn,
  tokenize,
  tokensOfName,
  type TokenizedPassage,
} from './tokens.ts';

const REPORT_EVERY_NOTES = 1000;

/** The columns that depend on each note alone. */
type ReadNotes = Pick<
  TokenizedCorpus,
  | 'titles'
  | 'firstNames'
  | 'names'
  | 'firstPassages'
  | 'tokens'
  | 'references'
  | 'asides'
  | 'roles'
  | 'clarity'
  | 'wordings'
>;

interface Numberers {
  readonly lexicon: Lexicon;
  readonly idOf: (reference: Reference) => number;
}

/** Turns the text of some notes into numbers. It is most of the cost of an index. */
export function readNotes(
  { graph, passagesOf }: Corpus,
  wanted: readonly number[],
  { lexicon, idOf }: Numberers,
  report?: Work['report'],
): ReadNotes {
  const [titles, names] = [new RowWriter(), new RowWriter()];
  const [tokens, references, asides] = [new RowWriter(), new RowWriter(), new RowWriter()];
  const [firstNames, firstPassages] = [[0], [0]];
  const [roles, clarity, wordings]: [number[], number[], number[]] = [[], [], []];
  for (const [done, note] of wanted.entries()) {
    if (done % REPORT_EVERY_NOTES === 0) report?.({ label: 'Weighing words', done, total: wanted.length });
    const { title, ownNames } = namesOf(lexicon, graph.notes[note]);
    titles.add(title);
    for (const name of ownNames) names.add(name);
    firstNames.push((firstNames[done] ?? 0) + ownNames.length);
    for (const read of tokenize(lexicon, passagesOf(note))) {
      const pointers = pointersOf(read);
      const ids = pointers.map(idOf);
      const proseStart = ids.length > 0 ? proseStartOf(read) : 0;
      tokens.add(read.tokens);
      references.add(ids);
      asides.add(ids.filter((_, at) => (pointers[at]?.start ?? 0) < proseStart));
      roles.push(ROLE[read.passage.role]);
      clarity.push(clarityOf(read));
      wordings.push(wordingOf(lexicon, read));
    }
    firstPassages.push(roles.length);
  }
  return {
    titles: titles.finish(),
    firstNames: new Int32Array(firstNames),
    names: names.finish(),
    firstPassages: new Int32Array(firstPassages),
    tokens: tokens.finish(),
    references: references.finish(),
    asides: asides.finish(),
    roles: new Uint8Array(roles),
    clarity: new Float32Array(clarity),
    wordings: new Float64Array(wordings),
  };
}

export type Language = Pick<TokenizedCorpus, 'language' | 'languageSample'>;

/** A sample of the notes tells it, unless that is the sample which told it before. */
export function languageOf({ graph, passagesOf, versionOf }: Corpus, before?: Language): Language {
  const step = Math.max(1, Math.ceil(graph.notes.length / TEXT.languageSampleNotes));
  const sample = Array.from({ length: Math.ceil(graph.notes.length / step) }, (_, at) => at * step);
  const languageSample = sample.reduce((hash, note) => mixHash(hash, versionOf(note)), 1);
  if (before?.languageSample === languageSample) return { language: before.language, languageSample };
  const passages = sample.flatMap((note) => passagesOf(note).slice(0, TEXT.languageSamplePassages));
  return { language: detectLanguage(passages.map(({ text }) => splitWords(text))), languageSample };
}

function namesOf(
  lexicon: Lexicon,
  note: Note | undefined,
): { title: readonly number[]; ownNames: (readonly number[])[] } {
  const title = tokensOfName(lexicon, note?.title ?? '');
  const ownNames = (note && note.role !== 'dated' ? note.names : [])
    // "A" and "3" stand in every text.
    .filter((name) => !/^(?:\w|\P{L}*)$/u.test(name))
    .map((name) => (name === note?.title ? title : tokensOfName(lexicon, name)))
    .filter(({ length }) => length > 0 && length <= NAMES.maxWords);
  return { title, ownNames };
}

function pointersOf({ passage, signposts = [] }: TokenizedPassage): Reference[] {
  return passage.references.filter(({ start }) => !isWithin(signposts, start));
}

/** A reference before this is an aside: in a property, or with no word of the passage's own before it. */
function proseStartOf({ passage, words, tokens }: TokenizedPassage): number {
  return passage.role === 'property' ? Infinity : (words[tokens.findIndex(isOwnWord)]?.start ?? Infinity);
}

function wordingOf({ terms }: Lexicon, { passage, tokens }: TokenizedPassage): number {
  let [hash, ownWords] = [1, 0];
  // Only content words count, so that a template's line matches with any number filled in.
  for (const token of tokens) {
    if (isContent(token) || isInReference(token)) hash = mixHash(hash, terms.keyOf(termIn(token)));
    if (isOwnWord(token)) ownWords++;
  }
  return ownWords < (passage.role === 'heading' ? 1 : TEXT.minCopyWords) ? 0 : hash;
}
