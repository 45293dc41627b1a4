import {
  buildRows,
  invert,
  lowerBound,
  renumber,
  rowOf,
  rowSize,
  rowStart,
  RowWriter,
  type Rows,
} from '../../text/sparse-rows.ts';
import { hasOwnWords, isEveryday, noteCountOf, passagesIn, type TokenizedCorpus } from './corpus.ts';
import type { Rewrite } from './features.ts';
import { buildNameTrie, forNamesInRow } from './names.ts';
import { isContent, isInReference, termIn } from './tokens.ts';

export interface Mentions {
  /** By note: those whose name stands anywhere in its title or its text, sorted. */
  readonly named: Rows;
  /** By note: those that name it. The inverse of `named`. */
  readonly namers: Rows;
  /** By note, sorted: an entry for each time that its own prose names another. See `entryOf`. */
  readonly mentioned: Rows;
}

export function updateMentions(
  corpus: TokenizedCorpus,
  { notes, byNote, renumbering }: Rewrite,
  before?: Mentions,
): Mentions {
  const fresh = mentionsOf(corpus, notes);
  if (before) {
    const entries = new Int32Array(2 * renumbering.notes.length).map((_, entry) =>
      entryOf(renumbering.notes[entry >> 1] ?? 0, entry % 2 === 1),
    );
    renumber(before.named, renumbering.notes);
    renumber(before.mentioned, entries);
  }
  const named = byNote.rows(before?.named, fresh.named);
  return {
    named,
    namers: invert(named, noteCountOf(corpus)),
    mentioned: byNote.rows(before?.mentioned, fresh.mentioned),
  };
}

/** The notes whose title or text has one of these names. */
export function notesNaming(corpus: TokenizedCorpus, names: readonly Int32Array[]): number[] {
  if (names.length === 0) return [];
  const trie = buildNameTrie({
    firstNames: Int32Array.of(0, names.length),
    names: buildRows(names.length, (name) => names[name] ?? []),
  });
  const found = new Set<number>();
  let note = 0;
  const add = (): unknown => found.add(note);
  for (let passage = 0; note < noteCountOf(corpus); note++) {
    forNamesInRow(trie, corpus.titles, note, add);
    for (; passage < (corpus.firstPassages[note + 1] ?? 0); passage++)
      forNamesInRow(trie, corpus.tokens, passage, add);
  }
  return [...found];
}

/** How often the prose of `from` calls `to` by a name of one word, or by a longer one. */
export function mentionCount({ mentioned }: Mentions, from: number, to: number, isOneWord: boolean): number {
  const [entries, entry] = [rowOf(mentioned, from), entryOf(to, isOneWord)];
  return lowerBound(entries, entry + 1) - lowerBound(entries, entry);
}

/** Whether a note answers to one everyday word, such as "Time". */
export function hasEverydayName(
  corpus: Pick<TokenizedCorpus, 'firstNames' | 'names' | 'termUses'>,
  note: number,
): boolean {
  const { firstNames, names } = corpus;
  for (let name = firstNames[note] ?? 0; name < (firstNames[note + 1] ?? 0); name++) {
    const word = names.items[rowStart(names, name)] ?? 0;
    if (rowSize(names, name) === 1 && isEveryday(corpus, termIn(word))) return true;
  }
  return false;
}

/** A name inside a link to something else, or one of stop words such as "About", does not mean the note. */
export function isMention(tokens: ArrayLike<number>, first: number, last: number): boolean {
  let saysSomething = last - first >= 2;
  for (let at = first; at <= last; at++) {
    if (isInReference(tokens[at] ?? 0)) return false;
    saysSomething ||= isContent(tokens[at] ?? 0);
  }
  return saysSomething;
}

function mentionsOf(corpus: TokenizedCorpus, notes: readonly number[]): Omit<Mentions, 'namers'> {
  const names = buildNameTrie(corpus);
  const [named, mentioned] = [new RowWriter(), new RowWriter()];
  for (const note of notes) {
    const entries: number[] = [];
    let isOwn = false;
    const add = (other: number, first: number, last: number): void => {
      if (other !== note) named.push(other);
      if (isOwn && isMention(corpus.tokens.items, first, last)) entries.push(entryOf(other, first === last));
    };
    forNamesInRow(names, corpus.titles, note, add);
    for (const passage of passagesIn(corpus.firstPassages, note)) {
      isOwn = hasOwnWords(corpus, passage);
      forNamesInRow(names, corpus.tokens, passage, add);
    }
    named.addAsSet();
    mentioned.add(entries.sort((a, b) => a - b));
  }
  return { named: named.finish(), mentioned: mentioned.finish() };
}

/** Packs a note and a flag into one integer. */
function entryOf(note: number, isOneWord: boolean): number {
  return note * 2 + Number(isOneWord);
}
