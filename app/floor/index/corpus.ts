import type { Versioned } from '../../text/lineage.ts';
import { lowerBound, type Rows } from '../../text/sparse-rows.ts';
import { CLARITY } from '../weights.ts';
import type { Targets } from './targets.ts';
import { USE } from './tokens.ts';

export const ROLE = { prose: 0, heading: 1, property: 2 };

/** A folder's text as numbers. Passages are numbered through the whole folder. */
export interface TokenizedCorpus {
  readonly language: string;
  /** A hash of the notes that the language was told by. */
  readonly languageSample: number;
  /** By term: the hash of its stem, sorted. */
  readonly termKeys: Float64Array;
  /** By term. See `USE`. */
  readonly termUses: Uint8Array;
  readonly targets: Targets;

  /** By note: the hash of its path, and its `Corpus.versionOf`. */
  readonly notes: Versioned;
  /** By note. */
  readonly titles: Rows;
  /** By note: the number of its first row in `names`. A last entry holds the total. */
  readonly firstNames: Int32Array;
  /** The names that are looked for in other notes. */
  readonly names: Rows;
  /** By note: the number of its first passage. A last entry holds the total. */
  readonly firstPassages: Int32Array;

  /** By passage. */
  readonly tokens: Rows;
  /** By passage: the targets of its references, but for those of a signpost. */
  readonly references: Rows;
  /** By passage: the targets that stand outside any sentence, as a label such as [[todo]] does. */
  readonly asides: Rows;
  /** By passage. See `ROLE`. */
  readonly roles: Uint8Array;
  /** By passage. See `clarityOf`. */
  readonly clarity: Float32Array;
  /** By passage: the hash of its wording, or 0 for one that is too short to be a copy. */
  readonly wordings: Float64Array;
  /** By passage: how many notes hold it word for word. */
  readonly copies: Int32Array;
}

export function noteCountOf({ firstPassages }: Pick<TokenizedCorpus, 'firstPassages'>): number {
  return firstPassages.length - 1;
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
  return copies[passage] === 1 && roles[passage] !== ROLE.property;
}

/** It says something of its own that can be understood alone, and so may be quoted as one side of a pair. */
export function isStatement(
  corpus: Pick<TokenizedCorpus, 'copies' | 'roles' | 'clarity'>,
  passage: number,
): boolean {
  return hasOwnWords(corpus, passage) && (corpus.clarity[passage] ?? 0) >= CLARITY.minStatement;
}

/** A word such as "help", which is common in the language however rare it is in the folder. */
export function isEveryday({ termUses }: Pick<TokenizedCorpus, 'termUses'>, term: number): boolean {
  return termUses[term] === USE.everyday;
}
