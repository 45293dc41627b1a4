import { expect, it } from 'vitest';
import { formulasIn } from '../../app/contract/formulas.ts';
import { sentenceSpans, sentencesOf } from '../../app/text/prose.ts';

it.each([
  ['Ask Dr. Okafor or Mrs. Lind.', 'They know.'],
  ['Use a grain, e.g. Rye, i.e. Secale.', 'See fig. 3 and p. 12.'],
  ['J. R. Hartley paid 3.50 at example.org.', 'So did I.', 'Why?'],
  ['“Is it done?” she asked.', '“Not yet.”', '(It was.)', 'Good'],
  ['Take salt, oil etc. and stir.', 'Wait... then stop.'],
  ['the dough rests overnight.', 'then it is baked.'],
  ['1. Mix it.', 'Then $n! = 1. A$ holds.', '$x$ is free.'],
  ['Das ist z.B. Roggen.', 'यह आटा है।', 'Да.'],
])('finds the sentences of “%s …”', (...sentences) => {
  const text = ` ${sentences.join('  ')} `;
  expect(sentenceSpans(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});

it('needs no space after a Chinese or Japanese full stop', () => {
  expect(sentencesOf('「焼けた。」面团发酵了！好')).toEqual(['「焼けた。」', '面团发酵了！', '好']);
  expect(sentenceSpans(' \n ')).toEqual([]);
});

it.each([
  [
    String.raw`If $n \geq 1$, the $i$th is $$ x_i $$ or \(f(x)\).`,
    [String.raw`n \geq 1`, 'i', 'x_i', 'f(x)'],
  ],
  ['当$x$很小', ['x']],
  ['It was $5, and $2 + y$ later', ['2 + y']],
  ['$5 and $10, or $12k-$20k', []],
  ['$5 here and 6$ there', []],
  ['5$/month or 50$/year', []],
  ['$HOME/$USER and ${a}${b}', []],
  ['Prices: $, $$ or $$$', []],
])('finds the formulas of %s', (text, expected) => {
  expect(formulasIn(text).map(({ tex }) => tex)).toEqual(expected);
});
