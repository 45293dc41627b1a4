import { denseCosine } from '../../text/dense-vectors.ts';
import { forItems, increase, rowSize } from '../../text/sparse-rows.ts';
import { noteOfPassage } from '../index/corpus.ts';
import type { Floor } from '../index/floor.ts';
import type { Accumulator, ItemSum } from '../index/top-k.ts';
import type { Query } from './query.ts';
import { MEANING, RELEVANCE } from './weights.ts';
import { idfOf, type TermSets } from './word-index.ts';

/** The `count` notes most relevant to a query, best first, among those that `isAllowed`. */
export function rankNotes(
  floor: Floor,
  query: Query,
  count: number,
  isAllowed: (note: number) => boolean,
): ItemSum[] {
  const { noteSums, neighbours } = floor;
  const best = (most: number, isWanted: (note: number) => boolean): ItemSum[] => {
    relevance.forEach((amount, note) => noteSums.add(note, amount));
    return noteSums.takeTop(most, (note) => Number(note !== query.note && isWanted(note)));
  };
  const relevance = byWords(floor, query);
  addMeaning(floor, query, relevance);
  spread(
    floor,
    best(RELEVANCE.hopNotes, () => true),
    relevance,
  );
  relevance.forEach((amount, note) => {
    const links = Math.min(RELEVANCE.maxLinks, rowSize(neighbours, note));
    if (amount > 0) relevance[note] = amount * (1 + links) ** RELEVANCE.linksPower;
  });
  return best(count, isAllowed);
}

/** By note: what its whole text, its best passage and its title share with the query. */
function byWords(floor: Floor, query: Query): Float64Array {
  const { notes, passages, titles } = query.index;
  const relevance = new Float64Array(floor.notes.length);
  for (const [term, weight] of query.weights) {
    forItems(notes, term, (note, at) => {
      const words = floor.contentWords[note] ?? 0;
      increase(
        relevance,
        note,
        (weight * Math.abs(notes.weights[at] ?? 0) * words) / (words + RELEVANCE.stubWords),
      );
    });
  }

  function closest({ postings, first, lengths }: TermSets, sums: Accumulator): ItemSum[] {
    for (const [term, weight] of query.weights) {
      const product = weight * idfOf(floor, term);
      forItems(postings, first + term, (text) => sums.add(text, product / (lengths[text] ?? 1)));
    }
    return sums.takeTop(RELEVANCE.passages);
  }
  for (const { item, amount } of closest(titles, floor.noteSums))
    increase(relevance, item, RELEVANCE.title * amount);
  addBestOfEachNote(floor, closest(passages, floor.passageSums), RELEVANCE.passage, relevance);
  return relevance;
}

/** The second voice: for each sentence of the query, how close a note's closest sentence is. */
function addMeaning({ meaning }: Floor, { sentences }: Query, relevance: Float64Array): void {
  const weight = MEANING.relevance / sentences.length ** MEANING.sentencesPower;
  for (const { vector, nearNotes } of sentences) {
    for (const note of nearNotes) {
      const cosines =
        meaning?.sentencesOf(note).map((sentence) => denseCosine(vector, sentence.vector)) ?? [];
      increase(relevance, note, weight * (Math.max(MEANING.near, ...cosines) - MEANING.near));
    }
  }
}

/** `passages` come best first. */
function addBestOfEachNote(
  { firstPassages }: Floor,
  passages: readonly ItemSum[],
  weight: number,
  relevance: Float64Array,
): void {
  for (const [note, [best]] of Map.groupBy(passages, ({ item }) => noteOfPassage(firstPassages, item)))
    increase(relevance, note, weight * (best?.amount ?? 0));
}

/** One hop of spreading activation: a note that several relevant ones are linked with is relevant too. */
function spread({ neighbours, passThrough }: Floor, from: readonly ItemSum[], relevance: Float64Array): void {
  const most = from[0]?.amount ?? 1;
  for (const { item: note, amount } of from) {
    const passed = RELEVANCE.hop * amount * (amount / most) * (passThrough[note] ?? 0);
    forItems(neighbours, note, (next) =>
      increase(relevance, next, passed / Math.sqrt(rowSize(neighbours, note))),
    );
  }
}
