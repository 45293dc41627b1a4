import { Numbering } from '../../text/numbering.ts';
import { rowStart, type Rows } from '../../text/sparse-rows.ts';
import { NAMES } from '../weights.ts';
import type { TokenizedCorpus } from './corpus.ts';
import { formIn } from './tokens.ts';

const MOST_FORMS = 2 ** 27;

/** Names, as a trie of word forms. The root is node 0. */
export interface NameTrie {
  /** An edge's number, plus one, is the node that it leads to. */
  readonly edges: Numbering;
  /** By node: the notes that have the name which ends there. */
  readonly notes: ReadonlyMap<number, readonly number[]>;
}

/** `firstNames` gives the first row in `names` of each note. */
export function buildNameTrie({
  firstNames,
  names,
}: Pick<TokenizedCorpus, 'firstNames' | 'names'>): NameTrie {
  const edges = new Numbering(undefined, names.items.length);
  const notes = new Map<number, number[]>();
  for (let note = 0, name = 0; note < firstNames.length - 1; note++) {
    for (; name < (firstNames[note + 1] ?? 0); name++) {
      let node = 0;
      for (let at = rowStart(names, name); at < rowStart(names, name + 1); at++)
        node = edges.add(node * MOST_FORMS + formIn(names.items[at] ?? 0)) + 1;
      const namesakes = notes.get(node);
      if (!namesakes) notes.set(node, [note]);
      else if (namesakes.at(-1) !== note && namesakes.length <= NAMES.maxNamesakes) namesakes.push(note);
    }
  }
  return { edges, notes };
}

/** Visits each name in the tokens of one passage, with the places of its first and last word. */
export function forNames(
  { edges, notes }: NameTrie,
  tokens: ArrayLike<number>,
  visit: (note: number, first: number, last: number) => void,
  start = 0,
  end = tokens.length,
): void {
  for (let first = start; first < end; first++) {
    for (let last = first, node = 0; last < end; last++) {
      node = edges.find(node * MOST_FORMS + formIn(tokens[last] ?? 0)) + 1;
      if (node === 0) break;
      const namesakes = notes.get(node);
      if (namesakes && namesakes.length <= NAMES.maxNamesakes)
        for (const note of namesakes) visit(note, first, last);
    }
  }
}

export function forNamesInRow(
  names: NameTrie,
  rows: Rows,
  row: number,
  visit: (note: number, first: number, last: number) => void,
): void {
  forNames(names, rows.items, visit, rowStart(rows, row), rowStart(rows, row + 1));
}
