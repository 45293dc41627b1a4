import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import type { Lane, Quotes, Traits } from '../../app/contract/resonance.ts';
import { chooseMorning, type WaitingPair } from '../../app/floor/select/morning.ts';
import { learnTaste, type Judged } from '../../app/floor/select/taste.ts';

const NOW_MS = 1000 * DAY_MS;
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
      hasQuietNote: true,
      olderWrittenMs: 0,
      newerWrittenMs: 0,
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
    showings: new Map(),
    quoted: [],
    quotesOf: (id) => bridges.get(id) ?? bridge(`subject${id}`),
    taste: learnTaste([]),
    nowMs: NOW_MS,
    ...rest,
  });
const lanesOf = (cards: WaitingPair[]) => cards.map(({ traits }) => traits.lane).join(' ');

describe('a morning', () => {
  it('holds three far pairs and two near ones, however strong the near ones are', () => {
    expect(lanesOf(choose([...many('near', 0.9), ...many('far', 0.5)]))).toBe('far near far near far');
  });

  it('lends the places of a lane that has too few', () => {
    expect(lanesOf(choose([...many('near', 0.9), card('far', 0.5)]))).toBe('far near near near near');
    expect(lanesOf(choose(many('far', 0.5)))).toBe('far far far far far');
  });

  it('is never padded with weak pairs', () => {
    const good = card('near', 0.6);
    expect(choose([...many('far', 0.1), good])).toEqual([good]);
  });

  it('has no note twice, counting the cards that are on it already', () => {
    const waiting = [
      card('far', 0.9, {}, [1, 2]),
      card('far', 0.8, {}, [3, 4]),
      card('near', 0.7, {}, [4, 5]),
    ];
    expect(choose(waiting, { shown: [card('near', 0.5, {}, [2, 9])] })).toEqual([waiting[1]]);
  });

  it('fills only its free places, from the lane that lacks them', () => {
    const shown = many('far', 0.5).slice(0, 3);
    expect(lanesOf(choose([...many('far', 0.9), ...many('near', 0.5)], { shown }))).toBe('near near');
  });

  it('shows a note a sixth time in 30 mornings, but not a seventh', () => {
    const waiting = [card('far', 0.9, {}, [1, 2])];
    expect(choose(waiting, { showings: new Map([[2, 5]]) })).toEqual(waiting);
    expect(choose(waiting, { showings: new Map([[2, 6]]) })).toEqual([]);
  });

  it('gives a third of its places to notes with few links', () => {
    const loud = { hasQuietNote: false };
    const morning = choose([...many('far', 0.9, loud), ...many('near', 0.9, loud), ...many('far', 0.5)]);
    expect(morning.filter(({ traits }) => traits.hasQuietNote)).toHaveLength(2);
  });

  it.each([
    [3, 200, 1],
    [20, 200, 0],
    [3, 30, 0],
  ])('with notes written %i and %i days ago, makes room for %i reunion', (newer, older, count) => {
    const reunions = many('near', 0.45, {
      newerWrittenMs: NOW_MS - newer * DAY_MS,
      olderWrittenMs: NOW_MS - older * DAY_MS,
    });
    const morning = choose([...many('far', 0.9), ...many('near', 0.9), ...reunions]);
    expect(morning.filter((chosen) => reunions.includes(chosen))).toHaveLength(count);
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
    expect(after(1)).toBe('far near far near far');
    expect(after(5)).toBe('far near far far far');
    expect(after(500)).toBe('far near far far far');
  });

  it('asks for stronger evidence after "unrelated", in that lane only', () => {
    const [weak, strong, near] = [card('far', 0.35), card('far', 0.7), card('near', 0.35)];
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

  it('gives way to weaker far pairs, whether its subject or one of its passages comes again', () => {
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

  it('still fills a far place that would go empty, and never holds back a near pair', () => {
    const [far, near] = [cardOn(bridge('sourdough'), 0.4), cardOn(bridge('sourdough'), 0.9, 'near')];
    const morning = choose([far, near, ...many('near', 0.8)], { quoted: [bridge('sourdough')] });
    expect(morning.slice(0, 2)).toEqual([far, near]);
  });
});
