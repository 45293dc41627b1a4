import type { Corpus, Note, Passage, Reference } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { detectLanguage } from '../../text/language.ts';
import { createLexicon, type Lexicon } from '../../text/lexicon.ts';
import {
  buildRows,
  findRepeats,
  lowerBound,
  rowCount,
  rowOf,
  rowWriter,
  type Rows,
} from '../../text/sparse-rows.ts';
import { splitWords } from '../../text/words.ts';
import { CLARITY, TEXT } from '../weights.ts';
import { isWithin } from './boilerplate.ts';
import {
  clarityOf,
  isContent,
  isInReference,
  isOwnWord,
  termIn,
  tokenize,
  type TokenizedPassage,
} from './tokens.ts';

const REPORT_EVERY_NOTES = 1000;

/**
 * A target is what a link points at: a note, a tag, a web source or an unwritten page. A note's target id is its
 * index, and the others are numbered after the notes.
 */
interface Targets {
  readonly idOf: (reference: Reference) => number;
  readonly kindOf: (target: number) => Reference['kind'];
  /** The name of a tag or an unwritten link, or the address of a source without its scheme. */
  readonly nameOf: (target: number) => string | undefined;
  readonly size: () => number;
}

/** A folder's text as numbers. Passages are numbered through the whole folder. */
export interface TokenizedCorpus {
  readonly notes: readonly Note[];
  readonly lexicon: Lexicon;
  readonly targets: Targets;
  /** By note: the number of its first passage. A last entry holds the total. */
  readonly firstPassages: Int32Array;
  /** By note. */
  readonly titles: Rows;
  /** By passage. */
  readonly tokens: Rows;
  /** By passage: the targets of its references, but for those of a signpost. */
  readonly references: Rows;
  /** By passage: the targets that stand outside any sentence, as a label such as [[todo]] does. */
  readonly asides: Rows;
  readonly roles: readonly Passage['role'][];
  /** By passage. See `clarityOf`. */
  readonly clarity: Float32Array;
  /** By passage: how many notes hold it word for word. */
  readonly copies: Int32Array;
}

export function tokenizeCorpus(corpus: Corpus, report?: Work['report']): TokenizedCorpus {
  const { notes } = corpus.graph;
  const lexicon = createLexicon(sampleLanguage(corpus));
  const targets = createTargets(notes.length);
  const firstPassages = new Int32Array(notes.length + 1);
  const writers = { tokens: rowWriter(), references: rowWriter(), asides: rowWriter() };
  const roles: Passage['role'][] = [];
  const clarity: number[] = [];
  for (let note = 0; note < notes.length; note++) {
    if (note % REPORT_EVERY_NOTES === 0)
      report?.({ label: 'Weighing words', done: note, total: notes.length });
    for (const read of tokenize(lexicon, corpus.passagesOf(note))) {
      writers.tokens.add(read.tokens);
      writers.references.add(pointersOf(read).map(targets.idOf));
      writers.asides.add(asidesOf(read).map(targets.idOf));
      roles.push(read.passage.role);
      clarity.push(clarityOf(read));
    }
    firstPassages[note + 1] = roles.length;
  }
  const tokens = writers.tokens.finish();
  return {
    notes,
    lexicon,
    targets,
    firstPassages,
    titles: buildRows(notes.length, (note) => tokensOfName(lexicon, notes[note]?.title ?? '')),
    tokens,
    references: writers.references.finish(),
    asides: writers.asides.finish(),
    roles,
    clarity: Float32Array.from(clarity),
    copies: countCopies(tokens, roles, firstPassages),
  };
}

export function passagesIn(firstPassages: Int32Array, note: number): number[] {
  const passages = [];
  for (let at = firstPassages[note] ?? 0; at < (firstPassages[note + 1] ?? 0); at++) passages.push(at);
  return passages;
}

export function noteOfPassage(firstPassages: Int32Array, passage: number): number {
  return lowerBound(firstPassages, passage + 1) - 1;
}

/** Template text, copied text and properties are not the note's own words, and are no evidence. */
export function hasOwnWords(
  { copies, roles }: Pick<TokenizedCorpus, 'copies' | 'roles'>,
  passage: number,
): boolean {
  return copies[passage] === 1 && roles[passage] !== 'property';
}

/** It says something of its own that can be understood alone, and so may be quoted as one side of a pair. */
export function isStatement(
  corpus: Pick<TokenizedCorpus, 'copies' | 'roles' | 'clarity'>,
  passage: number,
): boolean {
  return hasOwnWords(corpus, passage) && (corpus.clarity[passage] ?? 0) >= CLARITY.minStatement;
}

export function tokensOfName(lexicon: Lexicon, text: string): readonly number[] {
  return (
    tokenize(lexicon, [{ text, line: 1, role: 'heading', references: [], writtenMs: null }])[0]?.tokens ?? []
  );
}

function sampleLanguage({ graph, passagesOf }: Corpus): string {
  const step = Math.ceil(graph.notes.length / TEXT.languageSampleNotes);
  const sample = graph.notes.flatMap((_, note) =>
    note % step === 0 ? passagesOf(note).slice(0, TEXT.languageSamplePassages) : [],
  );
  return detectLanguage(sample.map(({ text }) => splitWords(text)));
}

function createTargets(notes: number): Targets {
  const ids = new Map<string, number>();
  const kinds: Reference['kind'][] = [];
  const names = new Map<number, string>();
  return {
    idOf(reference) {
      if (reference.kind === 'note') return reference.note;
      const name =
        reference.kind === 'source'
          ? reference.url.replace(/^https?:\/\/(www\.)?|\/?(#\w[^/]*)?$/g, '')
          : reference.name.toLowerCase();
      const key = `${reference.kind} ${name}`;
      const id = ids.get(key) ?? notes + kinds.push(reference.kind) - 1;
      ids.set(key, id);
      names.set(id, name);
      return id;
    },
    kindOf: (target) => kinds[target - notes] ?? 'note',
    nameOf: (target) => names.get(target),
    size: () => notes + kinds.length,
  };
}

function pointersOf({ passage, signposts = [] }: TokenizedPassage): Reference[] {
  return passage.references.filter(({ start }) => !isWithin(signposts, start));
}

/** References in a property, or with no word of the passage's own before them: `a [[person]]`, `[[todo]] Call`. */
function asidesOf(read: TokenizedPassage): Reference[] {
  const { passage, words, tokens } = read;
  const firstOwn = passage.role === 'property' ? undefined : words[tokens.findIndex(isOwnWord)];
  return pointersOf(read).filter(({ start }) => start < (firstOwn?.start ?? Infinity));
}

function countCopies(tokens: Rows, roles: TokenizedCorpus['roles'], firstPassages: Int32Array): Int32Array {
  const hashes = Float64Array.from({ length: rowCount(tokens) }, (_, passage) =>
    hashOf(rowOf(tokens, passage), roles[passage] === 'heading' ? 1 : TEXT.minCopyWords),
  );
  const repeats = findRepeats(
    firstPassages.length - 1,
    hashes.length,
    (note) => new Set(hashes.subarray(firstPassages[note], firstPassages[note + 1])),
  );
  return Int32Array.from(hashes, (hash) => (hash === 0 ? 1 : repeats.countOf(hash)));
}

/** 52 bits, from two multiplicative hashes; 0 for a passage that is too short to be a copy. */
function hashOf(tokens: Int32Array, fewestWords: number): number {
  let [high, low, ownWords] = [1, 1, 0];
  // Only content words count, so that a template's line matches with any number filled in.
  for (const token of tokens) {
    if (!isContent(token) && !isInReference(token)) continue;
    high = Math.imul(high ^ termIn(token), 0x9e3779b1);
    low = Math.imul(low + termIn(token), 0x85ebca6b) ^ (low >>> 15);
    if (isOwnWord(token)) ownWords++;
  }
  return ownWords < fewestWords ? 0 : (high >>> 12) * 2 ** 32 + (low >>> 0);
}
