import { expect, it } from 'vitest';
import { ellipsesOf } from '../../app/contract/resonance.ts';
import { NO_PASSAGE, spanAround, toQuote } from '../../app/floor/explain/quote.ts';
import { requote } from '../../app/floor/explain/requote.ts';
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

it('keeps to whole sentences, even if the marks reach into one that does not fit', () => {
  const first = `Ask Dr. Okafor, e.g. by post, about the ${'very '.repeat(50)}old elephant.`;
  const found = quote(`${first} An ant ${'slowly '.repeat(30)}left.`, 'elephant', 'ant ');
  expect([found.text, ...ellipsesOf(found)]).toEqual([first, '', '']);
});

it('has an ellipsis only at an end that is inside a sentence', () => {
  const filler = 'and so on '.repeat(60);
  expect(ellipsesOf(quote(`First. An elephant ${filler}ends. Last.`, 'elephant'))).toEqual(['', '…']);
  expect(ellipsesOf(quote(`First. It goes ${filler}to an elephant. Last.`, 'elephant'))).toEqual(['…', '']);
  expect(ellipsesOf(quote(`It goes ${filler}elephant ${filler}`, 'elephant'))).toEqual(['…', '…']);
});

it('is never cut inside a formula', () => {
  const formula = String.raw`$a + b. C \leq d + e$`;
  for (let shift = 0; shift < formula.length; shift++) {
    const half = `${formula} or `.repeat(20);
    const { text } = quote(`${half}${'x'.repeat(shift)} elephant ${half}`, 'elephant');
    expect(text.replaceAll(formula, '')).toMatch(/^[a-z ]+$/);
  }
});

it('gains and loses its ellipsis as the sentence round it changes', () => {
  const requoted = (old: ReturnType<typeof quote>, text: string) =>
    requote([old], [{ ...NO_PASSAGE, text }])!.quote;
  const whole = quote('An elephant never forgets', 'elephant');
  const cut = requoted(whole, 'So. An elephant never forgets a face.');
  expect(cut).toEqual({ ...whole, cutAfter: true });
  expect(requoted(cut, whole.text)).toEqual(whole);
});
