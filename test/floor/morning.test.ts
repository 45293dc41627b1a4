import { describe, expect, it } from 'vitest';
import type { Lane, Quotes, Traits } from '../../app/contract/resonance.ts';
import { chooseMorning, type WaitingPair } from '../../app/floor/select/morning.ts';
import { learnTaste, type Judged } from '../../app/floor/select/taste.ts';

let lastId = 0;

function card(
  lane: Lane,
  score: number,
  traits: Partial<Traits> = {},
  notes?: [number, number],
): WaitingPair {
  const id = ++lastId;
  return {
    id,
    notes: notes ?? [-2 * id, -2 * id - 1],
    score,
    traits: {
      lane,
      evidenceKind: 'words',
      ...traits,
    },
  };
}
const bridges = new Map<number, Quotes>();
/** Two passages that both start with the marked `subject`. */
const bridge = (subject: string, rest = `number ${++lastId}`): Quotes =>
  [`${subject}, ${rest}.`, `${subject}; also ${rest}.`].map((text) => ({
    text,
    line: 1,
    marks: [[0, subject.length]],
  }));
function cardOn(quotes: Quotes, score: number, lane: Lane = 'far'): WaitingPair {
  const made = card(lane, score);
  bridges.set(made.id, quotes);
  return made;
}
const many = (lane: Lane, score: number, traits = {}) =>
  Array.from({ length: 6 }, () => card(lane, score, traits));
const choose = (waiting: WaitingPair[], rest = {}) =>
  chooseMorning({
    waiting,
    shown: [],
    size: 5,
    isMore: false,
    showings: new Map(),
    quoted: [],
    quotesOf: (id) => bridges.get(id) ?? bridge(`subject${id}`),
    taste: learnTaste([]),
    ...rest,
  });
const lanesOf = (cards: WaitingPair[]) => cards.map(({ traits }) => traits.lane).join(' ');

describe('a morning', () => {
  it('holds the best pairs, best first, whatever their lane', () => {
    const waiting = [...many('far', 0.5), card('near', 0.9), card('near', 0.4), card('near', 0.6)];
    expect(lanesOf(choose(waiting))).toBe('near near far far far');
    expect(lanesOf(choose([...many('near', 0.4), ...many('far', 0.5)]))).toBe('far far far far far');
  });

  it('is never padded with weak pairs', () => {
    const good = card('near', 0.6);
    expect(choose([...many('far', 0.1), good])).toEqual([good]);
  });

  it('asks more of each later place, unless the user asks for more', () => {
    expect([0.31, 0.37, 0.43].map((score) => choose(many('far', score)).length)).toEqual([1, 3, 5]);
    expect(choose(many('far', 0.31), { isMore: true })).toHaveLength(5);
  });

  it('has no note twice, counting the cards that are on it already', () => {
    const waiting = [
      card('far', 0.9, {}, [1, 2]),
      card('far', 0.8, {}, [3, 4]),
      card('near', 0.7, {}, [4, 5]),
    ];
    expect(choose(waiting, { shown: [card('near', 0.5, {}, [2, 9])] })).toEqual([waiting[1]]);
  });

  it('fills only its free places', () => {
    const shown = many('far', 0.5).slice(0, 3);
    expect(lanesOf(choose([...many('far', 0.5), ...many('near', 0.9)], { shown }))).toBe('near near');
  });

  it('shows a note a sixth time in 30 mornings, but not a seventh', () => {
    const waiting = [card('far', 0.9, {}, [1, 2])];
    expect(choose(waiting, { showings: new Map([[2, 5]]) })).toEqual(waiting);
    expect(choose(waiting, { showings: new Map([[2, 6]]) })).toEqual([]);
  });
});

describe('taste', () => {
  const verdicts = (
    count: number,
    verdict: Judged['verdict'],
    dismissedAs: Judged['dismissedAs'],
    like: WaitingPair,
  ) => Array.from({ length: count }, (): Judged => ({ ...like, verdict, dismissedAs }));

  it('moves toward far after "obvious", and keeps a near place', () => {
    const waiting = [...many('near', 0.9), ...many('far', 0.5)];
    const after = (count: number) =>
      lanesOf(choose(waiting, { taste: learnTaste(verdicts(count, 'dismissed', 'obvious', waiting[0])) }));
    expect(after(0)).toBe('near near near near near');
    expect(after(5)).toBe('near near near far far');
    expect(after(500)).toBe('near far far far far');
  });

  it('asks for stronger evidence after "unrelated", in that lane only', () => {
    const [weak, strong, near] = [card('far', 0.4), card('far', 0.7), card('near', 0.4)];
    const taste = learnTaste(verdicts(10, 'dismissed', 'unrelated', weak));
    expect(choose([weak, strong, near])).toHaveLength(3);
    expect(choose([weak, strong, near], { taste })).toEqual([strong, near]);
  });

  it('prefers the kind of evidence that was promoted, and follows a change of mind', () => {
    const [words, source] = [card('far', 0.62), card('far', 0.6, { evidenceKind: 'source' })];
    const liking = (liked: WaitingPair, other: WaitingPair, count: number) => [
      ...verdicts(count, 'promoted', null, liked),
      ...verdicts(count, 'dismissed', null, other),
    ];
    const first = (history: Judged[]) => choose([words, source], { taste: learnTaste(history) })[0];
    expect(first([])).toBe(words);
    expect(first(liking(source, words, 4))).toBe(source);
    expect(first([...liking(source, words, 100), ...liking(words, source, 80)])).toBe(words);
  });
});

describe('a bridge that was shown lately', () => {
  const others = () => [...many('far', 0.5), ...many('near', 0.5)];

  it('gives way to weaker pairs, whether its subject or one of its passages comes again', () => {
    const earlier = bridge('Tidal streams');
    const repeats = [
      cardOn(bridge('tidal streams'), 0.9),
      cardOn([bridge('Rye')[0], { ...earlier[1], marks: [] }], 0.9),
    ];
    const waiting = [...repeats, ...others()];
    expect(choose(waiting)).toEqual(expect.arrayContaining(repeats));
    expect(choose(waiting, { quoted: [earlier] }).filter((chosen) => repeats.includes(chosen))).toEqual([]);
  });

  it('is not the same for having one word in common', () => {
    const fresh = cardOn(bridge('tidal power'), 0.9);
    expect(choose([fresh, ...others()], { quoted: [bridge('tidal streams')] })).toContain(fresh);
  });

  it('comes once in a morning, counting the cards that are on it already', () => {
    const [first, second] = [cardOn(bridge('sourdough'), 0.9), cardOn(bridge('sourdough'), 0.8)];
    expect(choose([first, second, ...others()])).not.toContain(second);
    expect(choose([second, ...others()], { shown: [first] })).not.toContain(second);
  });

  it('still fills a place that would go empty', () => {
    const repeat = cardOn(bridge('sourdough'), 0.9);
    expect(choose([repeat], { quoted: [bridge('sourdough')] })).toEqual([repeat]);
  });

  it('is not repeated by a word that an echo’s sentence happened to hold', () => {
    const sentence = 'Whatever the baker does, sourdough keeps its own hours.';
    const echo = [0, 1].map(() => ({ text: sentence, line: 1, marks: [[0, sentence.length]] }));
    const fresh = cardOn(bridge('sourdough'), 0.9);
    expect(choose([fresh, ...others()], { quoted: [echo] })).toContain(fresh);
  });
});
