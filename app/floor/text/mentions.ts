import { buildRows, invert, rowOf, sortedSet, type Rows } from '../rows.ts';
import { passagesIn, tokensOfName, type Scan } from './scan.ts';
import { isContent, termIn } from './tokens.ts';

const LONGEST_NAME_WORDS = 10;
/** A name that more notes than this answer to, such as "README", names none of them. */
const MOST_NAMESAKES = 3;

/** The notes' names, as a tree of terms. */
export interface Names {
  readonly notes: number[];
  next?: Map<number, Names>;
}

export interface Mentions {
  readonly names: Names;
  /** By note: those whose name its title or its text holds, sorted. */
  readonly named: Rows;
  /** By note: the same, without template text and copied text. */
  readonly namedInOwnWords: Rows;
  /** By note: those that hold its name. */
  readonly namers: Rows;
}

export function findMentions(scan: Scan): Mentions {
  const names = plantNames(scan);
  const namedIn = (note: number, counts: (passage: number) => boolean): Int32Array => {
    const found = new Set<number>();
    const passages = passagesIn(scan.firstPassages, note).filter(counts);
    for (const tokens of [
      rowOf(scan.titles, note),
      ...passages.map((passage) => rowOf(scan.tokens, passage)),
    ]) {
      forNames(names, tokens, (other) => found.add(other));
    }
    found.delete(note);
    return sortedSet(found);
  };
  const namedInOwnWords = buildRows(scan.notes.length, (note) =>
    namedIn(note, (passage) => scan.copies[passage] === 1),
  );
  const named = buildRows(scan.notes.length, (note) =>
    sortedSet([...rowOf(namedInOwnWords, note), ...namedIn(note, (passage) => scan.copies[passage] !== 1)]),
  );
  return { names, named, namedInOwnWords, namers: invert(named, scan.notes.length) };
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
      branch = branch.next?.get(termIn(tokens[last] ?? 0));
      if (branch && branch.notes.length <= MOST_NAMESAKES)
        for (const note of branch.notes) visit(note, first, last);
    }
  }
}

function plantNames({ notes, lexicon }: Scan): Names {
  const root: Names = { notes: [] };
  for (const [note, { names, role }] of notes.entries()) {
    for (const name of role === 'dated' ? [] : names) {
      const tokens = tokensOfName(lexicon, name);
      if (
        tokens.length > LONGEST_NAME_WORDS ||
        (tokens.length < 2 && !tokens.some(isContent) && name.length < 3)
      )
        continue;
      let branch = root;
      for (const term of tokens.map(termIn)) {
        const next = branch.next?.get(term) ?? { notes: [] };
        (branch.next ??= new Map()).set(term, next);
        branch = next;
      }
      if (branch !== root && branch.notes.at(-1) !== note) branch.notes.push(note);
    }
  }
  return root;
}
