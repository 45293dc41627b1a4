import { expect, it } from 'vitest';
import { NO_PASSAGE, spanAround, toQuote } from '../../app/floor/explain/quote.ts';
import { markedIn } from './corpus.ts';

function quote(text: string, ...words: string[]) {
  const marks = words.map((word) => ({
    start: text.indexOf(word),
    end: text.indexOf(word) + word.length,
    weight: word.length,
  }));
  return toQuote({ passage: { ...NO_PASSAGE, text }, ...spanAround(text, marks, 'card'), marks });
}

it('quotes a short passage whole, and joins marks that touch', () => {
  const found = quote('One. A rare phrase here. Two.', 'rare', 'phrase');
  expect([found.text, markedIn(found)]).toEqual(['One. A rare phrase here. Two.', ['rare phrase']]);
});

it('cuts a long passage between sentences, round its weightiest marks', () => {
  const padding = 'Nothing much happens in this sentence. '.repeat(20);
  const found = quote(`An ant. ${padding}Here is the elephant. ${padding}`, 'ant', 'elephant');
  expect(found.text).toMatch(/^Here is the elephant\. .* sentence\.$/);
  expect(markedIn(found)).toEqual(['elephant']);
});

it('cuts one endless sentence between words', () => {
  const found = quote(`${'before '.repeat(200)}elephant${' afterwards'.repeat(200)}`, 'elephant');
  expect(found.text).toMatch(/^(before )+elephant( afterwards)+$/);
  expect(found.text.length).toBeLessThanOrEqual(300);
});

it('cuts a mark that is longer than a card between words', () => {
  const text = 'elephant '.repeat(100);
  expect(quote(text, text).text).toMatch(/^(elephant ){20,33}elephant$/);
});

it('quotes the start of a passage that has no word boundary', () => {
  expect(quote('x'.repeat(1000)).text).toBe('x'.repeat(300));
});

it('cuts round an address, not through it, unless the mark is inside', () => {
  const addresses = 'https://example.org/a/b/c '.repeat(40);
  expect(quote(`${addresses}elephant ${addresses}`, 'elephant').text).toMatch(
    /^(https:\S+\/c )+elephant( https:\S+\/c)+$/,
  );
  expect(markedIn(quote(`See ${'a/'.repeat(20)}elephant${'/b'.repeat(400)}`, 'elephant'))).toEqual([
    'elephant',
  ]);
});
