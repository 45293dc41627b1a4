import { buildRows, invert, lowerBound, rowOf, rowWriter, sortedSet, type Rows } from '../rows.ts';
import { termOfForm } from './lexicon.ts';
import { hasOwnWords, passagesIn, tokensOfName, type Scan } from './scan.ts';
import { formIn, isContent, isInReference } from './tokens.ts';

const LONGEST_NAME_WORDS = 10;
/** A name that more notes than this answer to, such as "README", names none of them. */
const MOST_NAMESAKES = 3;

/** The notes' names, as a tree of word forms. */
export interface Names {
  notes: readonly number[];
  next?: Map<number, Names>;
}

export interface Mentions {
  readonly names: Names;
  /** By note: those whose name stands anywhere in its title or its text, sorted. */
  readonly named: Rows;
  /** By note: those that hold its name. */
  readonly namers: Rows;
  /** By note, sorted: an entry for each time that its own prose names another. See `entryOf`. */
  readonly spoken: Rows;
  /** The notes that answer to one everyday word, such as "Time". */
  readonly everydayNamed: ReadonlySet<number>;
}

export function findMentions(scan: Scan): Mentions {
  const names = plantNames(scan);
  const writer = rowWriter();
  const named = buildRows(scan.notes.length, (note) => {
    const found = new Set<number>();
    const entries: number[] = [];
    forNames(names, rowOf(scan.titles, note), (other) => found.add(other));
    for (const passage of passagesIn(scan.firstPassages, note)) {
      const [tokens, isOwn] = [rowOf(scan.tokens, passage), hasOwnWords(scan, passage)];
      forNames(names, tokens, (other, first, last) => {
        found.add(other);
        if (isOwn && isSpoken(tokens, first, last)) entries.push(entryOf(other, first === last));
      });
    }
    writer.add(new Int32Array(entries).sort());
    found.delete(note);
    return sortedSet([...found]);
  });
  const everyday = [...(names.next ?? [])].filter(([form]) => scan.lexicon.isEveryday(termOfForm(form)));
  return {
    names,
    named,
    namers: invert(named, scan.notes.length),
    spoken: writer.finish(),
    everydayNamed: new Set(everyday.flatMap(([, { notes }]) => notes)),
  };
}

/** How often the prose of `from` calls `to` by a name of one word, or by a longer one. */
export function timesSpoken({ spoken }: Mentions, from: number, to: number, isOneWord: boolean): number {
  const [entries, entry] = [rowOf(spoken, from), entryOf(to, isOneWord)];
  return lowerBound(entries, entry + 1) - lowerBound(entries, entry);
}

/** A name inside a link to something else, or one made of small words such as "About", does not mean the note. */
export function isSpoken(tokens: ArrayLike<number>, first: number, last: number): boolean {
  let saysSomething = last - first >= 2;
  for (let at = first; at <= last; at++) {
    if (isInReference(tokens[at] ?? 0)) return false;
    saysSomething ||= isContent(tokens[at] ?? 0);
  }
  return saysSomething;
}

/** Visits each name in `tokens`, with the places of its first and last word. */
export function forNames(
  names: Names,
  tokens: ArrayLike<number>,
  visit: (note: number, first: number, last: number) => void,
): void {
  for (let first = 0; first < tokens.length; first++) {
    let branch: Names | undefined = names;
    for (let last = first; branch && last < tokens.length; last++) {
      branch = branch.next?.get(formIn(tokens[last] ?? 0));
      if (!branch || branch.notes.length > MOST_NAMESAKES) continue;
      for (const note of branch.notes) visit(note, first, last);
    }
  }
}

function entryOf(note: number, isOneWord: boolean): number {
  return note * 2 + Number(isOneWord);
}

function plantNames({ notes, lexicon }: Scan): Names {
  const root: Names = { notes: [] };
  for (const [note, { names, role }] of notes.entries()) {
    for (const name of role === 'dated' ? [] : names) {
      const tokens = tokensOfName(lexicon, name);
      // "A" and "3" stand in every text.
      if (tokens.length > LONGEST_NAME_WORDS || /^(?:\w|\P{L}*)$/u.test(name)) continue;
      let branch = root;
      for (const form of tokens.map(formIn)) {
        const next = branch.next?.get(form) ?? { notes: [] };
        (branch.next ??= new Map()).set(form, next);
        branch = next;
      }
      const isSettled = branch.notes.at(-1) === note || branch.notes.length > MOST_NAMESAKES;
      // Pushing would set aside room for sixteen more, in every branch.
      if (!isSettled) branch.notes = branch.notes.concat(note);
    }
  }
  return root;
}
