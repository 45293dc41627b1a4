import { describe, expect, it } from 'vitest';
import { findExcerpt } from '../../renderer/history/excerpt.ts';

function markedIn(texts: string[], query: string) {
  const found = findExcerpt(texts, query);
  return found && { text: found.text, words: found.marks.map((mark) => found.text.slice(...mark)) };
}

describe('a search result’s excerpt', () => {
  it('is the first text with a match, with each word marked in any case', () => {
    expect(markedIn(['Nothing here.', 'Tides lag; the stove LAGS.'], 'lag stove')).toEqual({
      text: 'Tides lag; the stove LAGS.',
      words: ['lag', 'stove', 'LAG'],
    });
  });

  it('starts at a whole word shortly before a late match', () => {
    const { text, words } = markedIn([`${'a preamble '.repeat(30)}at last`], 'last')!;
    expect(text).toMatch(/^…(a )?preamble .{30,50}last$/);
    expect(words).toEqual(['last']);
  });

  it('splits no emoji, and finds Chinese without spaces', () => {
    const { text, words } = markedIn([`${'🌙'.repeat(80)}要等待`], '等待')!;
    expect(text.isWellFormed()).toBe(true);
    expect(words).toEqual(['等待']);
  });

  it('gives no meaning to punctuation in the query', () => {
    expect(markedIn(['C is not (yet) C++'], '(yet')?.words).toEqual(['yet']);
    expect(markedIn(['Anything'], '.*')).toBeNull();
  });
});
