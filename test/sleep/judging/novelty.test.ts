import { expect, test } from 'vitest';
import { createComparer, noveltyOf } from '../../../app/sleep/cycle/similarity.ts';
import { learnVocabulary } from '../../../app/text/vocabulary.ts';

const VECTORS = {
  'herons fish': [3, 4, 0],
  'herons wade': [0, 2, 0],
  'herons nest': [0, 0, 1],
  'herons hunt': [6, 8, 0],
};
const snippets = ['herons wade', 'herons nest'].map((quote) => ({ quote }));

function novelty(embed, text: string, earlier = []) {
  const vocabulary = learnVocabulary(Object.keys(VECTORS));
  const phase = { snapshot: { snippets, vocabulary }, compare: createComparer(vocabulary), model: { embed } };
  return noveltyOf(phase, { text, sources: [snippets[1]] }, earlier);
}
const embed = async (texts: string[]) => texts.map((text) => VECTORS[text]);

test('novelty is the distance to the nearest note, be it a source or not', async () => {
  expect(await novelty(embed, 'herons fish')).toMatchObject({
    distance: expect.closeTo(0.2),
    nearest: 'note',
  });
});

test('an earlier fragment counts too', async () => {
  expect(await novelty(embed, 'herons fish', [{ text: 'herons hunt' }])).toMatchObject({
    distance: expect.closeTo(0),
    nearest: 'fragment',
  });
});

test('without embeddings, words are measured', async () => {
  const none = async () => null;
  expect((await novelty(none, 'wading herons')).distance).toBeCloseTo(0);
  expect((await novelty(none, 'herons fish')).distance).toBeGreaterThan(0.5);
});
