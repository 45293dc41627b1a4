import { expect, it } from 'vitest';
import { findQuote } from '../../app/text/overlap.ts';
import { learnVocabulary } from '../../app/text/vocabulary.ts';

const evidenceIn = (text: string) => learnVocabulary([text]).keyWords(text, Infinity);

it('takes no evidence from a formula', () => {
  expect(evidenceIn(String.raw`Yeast $\alpha \geq \text{dough}$ doubles \(\lambda\)`)).toEqual([
    'yeast',
    'doubles',
  ]);
});

it('takes none from ticket ids and hashes, but from subjects that have a number', () => {
  const codes = 'OVEN-7, bake-1204, #4567, a1b2c3d, deadbe1, 0f8fad5b-dacb-469f-abcf-70867728950e';
  expect(evidenceIn(`Yeast: ${codes}, COVID-19, a defaced top-10 oven`)).toEqual([
    'yeast',
    'covid',
    'defaced',
    'oven',
  ]);
});

it('still compares formulas and codes in what a model quotes', () => {
  const text = 'OVEN-7 needs $x = 2$ trays';
  expect(findQuote('oven 7 needs x = 2', text)).toBe('OVEN-7 needs $x = 2');
  expect(findQuote('needs $x = 3$ trays', text)).toBeNull();
});

// Model-written sentences.
it.each([
  ['キャッシュでデータベースのレイテンシを減らした。', ['キャッシュ', 'データベース', 'レイテンシ']],
  ['発酵させた生地は、グルテンが落ち着いて伸ばしやすくなる。', ['発酵', '生地', 'グルテン', '落ち着いて']],
  ['振り返りで盛り上がったが、香りのことは忘れてしまった。', ['振り返り', '盛り上がった', '香り']],
  ['りんごを食べながら、母を手伝った。', ['りんご', '手伝った']],
])('takes only whole words from %s', (text, words) => {
  expect(evidenceIn(text)).toEqual(words);
});

it('knows the forms of a Japanese verb for one word', () => {
  const { termsOf } = learnVocabulary([]);
  expect(termsOf('落ち着いた')).toEqual(termsOf('落ち着きます'));
  expect(termsOf('落ち着いた').size).toBe(1);
});
