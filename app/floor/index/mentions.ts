import { termOfForm } from '../../text/lexicon.ts';
import {
  buildRows,
  invert,
  lowerBound,
  rowOf,
  rowWriter,
  sortedSet,
  type Rows,
} from '../../text/sparse-rows.ts';
import { NAMES } from '../weights.ts';
import { hasOwnWords, passagesIn, tokensOfName, type TokenizedCorpus } from './corpus.ts';
import { formIn, isContent, isInReference } from './tokens.ts';

/** The notes' names, as a trie of word forms. */
interface NameTrie {
  notes: readonly number[];
  next?: Map<number, NameTrie>;
}

export interface Mentions {
  readonly names: NameTrie;
  /** By note: those whose name stands anywhere in its title or its text, sorted. */
  readonly named: Rows;
  /** By note: those that name it. The inverse of `named`. */
  readonly namers: Rows;
  /** By note, sorted: an entry for each time that its own prose names another. See `entryOf`. */
  readonly mentioned: Rows;
  /** The notes that answer to one everyday word, such as "Time". */
  readonly everydayNamed: ReadonlySet<number>;
}

export function findMentions(corpus: TokenizedCorpus): Mentions {
  const names = buildNameTrie(corpus);
  const writer = rowWriter();
  const named = buildRows(corpus.notes.length, (note) => {
    const found = new Set<number>();
    const entries: number[] = [];
    forNames(names, rowOf(corpus.titles, note), (other) => found.add(other));
    for (const passage of passagesIn(corpus.firstPassages, note)) {
      const [tokens, isOwn] = [rowOf(corpus.tokens, passage), hasOwnWords(corpus, passage)];
      forNames(names, tokens, (other, first, last) => {
        found.add(other);
        if (isOwn && isMention(tokens, first, last)) entries.push(entryOf(other, first === last));
      });
    }
    writer.add(new Int32Array(entries).sort());
    found.delete(note);
    return sortedSet([...found]);
  });
  const everyday = [...(names.next ?? [])].filter(([form]) => corpus.lexicon.isEveryday(termOfForm(form)));
  return {
    names,
    named,
    namers: invert(named, corpus.notes.length),
    mentioned: writer.finish(),
    everydayNamed: new Set(everyday.flatMap(([, { notes }]) => notes)),
  };
}

/** How often the prose of `from` calls `to` by a name of one word, or by a longer one. */
export function mentionCount({ mentioned }: Mentions, from: number, to: number, isOneWord: boolean): number {
  const [entries, entry] = [rowOf(mentioned, from), entryOf(to, isOneWord)];
  return lowerBound(entries, entry + 1) - lowerBound(entries, entry);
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

/** Visits each name in `tokens`, with the places of its first and last word. */
export function forNames(
  names: NameTrie,
  tokens: ArrayLike<number>,
  visit: (note: number, first: number, last: number) => void,
): void {
  for (let first = 0; first < tokens.length; first++) {
    let branch: NameTrie | undefined = names;
    for (let last = first; branch && last < tokens.length; last++) {
      branch = branch.next?.get(formIn(tokens[last] ?? 0));
      if (!branch || branch.notes.length > NAMES.maxNamesakes) continue;
      for (const note of branch.notes) visit(note, first, last);
    }
  }
}

/** Packs a note and a flag into one integer. */
function entryOf(note: number, isOneWord: boolean): number {
  return note * 2 + Number(isOneWord);
}

function buildNameTrie({ notes, lexicon }: TokenizedCorpus): NameTrie {
  const root: NameTrie = { notes: [] };
  for (const [note, { names, role }] of notes.entries()) {
    for (const name of role === 'dated' ? [] : names) {
      const tokens = tokensOfName(lexicon, name);
      // "A" and "3" stand in every text.
      if (tokens.length > NAMES.maxWords || /^(?:\w|\P{L}*)$/u.test(name)) continue;
      let branch = root;
      for (const form of tokens.map(formIn)) {
        const next = branch.next?.get(form) ?? { notes: [] };
        (branch.next ??= new Map()).set(form, next);
        branch = next;
      }
      const isSettled = branch.notes.at(-1) === note || branch.notes.length > NAMES.maxNamesakes;
      // Pushing would set aside room for sixteen more, in every branch.
      if (!isSettled) branch.notes = branch.notes.concat(note);
    }
  }
  return root;
}
