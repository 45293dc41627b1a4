import { expect, test } from 'vitest';
import { seededRandom } from '../../../app/contract/random.ts';
import { snippetsOf, takeSnapshot } from '../../../app/sleep/cycle/snapshot.ts';
import { corpusOf } from '../../floor/corpus.ts';

const KILN = 'The kiln cracked two of the jugs because it was opened too soon.';
const GLAZE =
  'A glaze that looks grey in the bucket can come out a deep blue, which is why every batch needs a test tile.';

function snapshotOf(texts, { traits = {}, isMemory = () => true } = {}) {
  const remembered = { felt: [], farPairs: [], wanted: [], isMemory };
  return takeSnapshot(corpusOf(texts, traits), remembered, { random: seededRandom(1), nowMs: 0 });
}

test('a passage is cut into whole sentences that can stand alone', () => {
  expect(snippetsOf(`${GLAZE} ${KILN} Oh well.`)).toEqual([GLAZE, `${KILN} Oh well.`]);
  expect(snippetsOf('窑门开得太早，两个水罐都裂了。')).toHaveLength(1);
});

test.each([
  'Buy clay.',
  'These are the things that I still have to get for the studio:',
  'See https://example.com/kilns for all that there is to know about them.',
  'Bernard Leach, Lucie Rie, Hans Coper, Shoji Hamada and Michael Cardew.',
  'and on '.repeat(100),
])('nothing is cut from "%s"', (passage) => {
  expect(snippetsOf(passage)).toEqual([]);
});

test('a quote holds only word for word, and in its own note', () => {
  const { holds } = snapshotOf({ Kiln: KILN, Glaze: GLAZE });
  expect(holds({ path: 'Kiln', quote: KILN })).toBe(true);
  expect(holds({ path: 'Kiln', quote: KILN.replace('two', 'three') })).toBe(false);
  expect(holds({ path: 'Glaze', quote: KILN })).toBe(false);
});

test('what is no memory, such as a pasted narrative, is left out', () => {
  const snapshot = snapshotOf({ Kiln: `${KILN}\n${GLAZE}` }, { isMemory: (text) => text !== GLAZE });
  expect(snapshot.snippets.map(({ quote }) => quote)).toEqual([KILN]);
  expect(snapshot.holds({ path: 'Kiln', quote: GLAZE })).toBe(false);
});

test('linked notes are not apart, and a dated note goes by its key words', () => {
  const { areApart, subjectOf } = snapshotOf({ Kiln: '[[Glaze]]', Glaze: GLAZE, '2024-03-01': KILN });
  const [kiln, glaze, day] = ['Kiln', 'Glaze', '2024-03-01'].map((path) => ({
    path,
    title: path,
    quote: path,
  }));
  expect([areApart(glaze, kiln), areApart(glaze, day)]).toEqual([false, true]);
  expect([subjectOf(glaze), subjectOf({ ...day, quote: KILN })]).toEqual(['Glaze', 'kiln, cracked']);
});

test('a large folder is sampled, with its newest and oldest notes', () => {
  const titles = Array.from({ length: 4500 }, (_, at) => `n${at}`);
  const traits = Object.fromEntries(titles.map((title, at) => [title, { writtenMs: -at }]));
  const { pages } = snapshotOf(Object.fromEntries(titles.map((title) => [title, KILN])), { traits });
  expect(pages).toHaveLength(4000);
  expect(pages.map(({ path }) => path)).toEqual(
    expect.arrayContaining([...titles.slice(0, 60), ...titles.slice(-60)]),
  );
});
