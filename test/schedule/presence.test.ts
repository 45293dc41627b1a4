import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../app/contract/dates.ts';
import { greet, isAway } from '../../app/schedule/presence.ts';
import { after, blind, defaults, history, leftFor, locked, type Poll } from './moments.ts';

const wake = { afterMs: 8 * HOUR_MS, idleSeconds: 8 * 3600 };
const sinceWake = (minutes: number) =>
  leftFor(minutes)
    .slice(1)
    .map((seconds) => wake.idleSeconds + seconds);

describe('being away', () => {
  it.each<[string, Poll[], boolean]>([
    ['14 idle minutes', leftFor(14), false],
    ['15 idle minutes', leftFor(15), true],
    ['a touch after 20 idle minutes', [...leftFor(20), 3], false],
    ['an unknown reading after 20 idle minutes', [...leftFor(20), null], false],
    ['a long idle time that Lull has not watched', [5000], false],
    ['a reading of 49 days in the midst of typing', [0, 0, 0, 4_294_967], false],
    ['a wake after a night asleep', [...leftFor(10), wake], false],
    [
      'a wake of one second, of a machine that was idle before',
      [...leftFor(20), wake, { ...wake, afterMs: 1000 }],
      false,
    ],
    ['14 idle minutes since a wake', [0, wake, ...sinceWake(14)], false],
    ['15 idle minutes since a wake', [0, wake, ...sinceWake(15)], true],
    ['a nap too short to show as a gap', [...leftFor(20), { idleSeconds: 1260, hasSlept: true }], false],
    ['a timer that is half a minute late', [...leftFor(14), { afterMs: 90_000, idleSeconds: 930 }], true],
    ['a screen locked this moment', [0, locked], false],
    ['a screen locked for a minute, under a twitching mouse', [0, locked, locked], true],
    [
      'a locked screen where idle time cannot be read',
      [blind, { ...blind, ...locked }, { ...blind, ...locked }],
      true,
    ],
    [
      'a wake of one second behind a locked screen',
      [locked, locked, { ...wake, ...locked }, { ...locked, afterMs: 1000 }],
      false,
    ],
    ['an unlock', [locked, locked, locked, 1], false],
  ])('after %s', (_, polls, expected) => {
    expect(isAway(after(polls), defaults)).toBe(expected);
  });
});

describe('coming back', () => {
  function returnsIn(polls: Poll[]) {
    let isExpected = false;
    return history([0, ...polls])
      .slice(1)
      .filter((presence) => {
        const greeting = greet(isExpected, presence, defaults);
        isExpected = greeting.isExpected;
        return greeting.isBack;
      }).length;
  }

  it.each<[string, Poll[], number]>([
    ['steady work', [0, 3, 0, 20, 0], 0],
    ['a short break', [...leftFor(5), 0], 0],
    ['an absence that goes on', leftFor(60), 0],
    ['an absence, and then work', [...leftFor(20), 12, 0, 5], 1],
    ['a wake that resets the idle time, and nobody there', [{ ...wake, idleSeconds: 0 }, 60, 120], 0],
    ['a wake, and then work', [wake, 4, 0], 1],
    ['input at the lock screen', [locked, locked, locked, locked], 0],
    ['an unlock', [locked, locked, locked, 2], 1],
    ['a wake where idle time cannot be read', [{ ...wake, ...blind }], 0],
    ['a minute awake where idle time cannot be read', [{ ...wake, ...blind }, blind, blind], 1],
  ])('with %s', (_, polls, expected) => {
    expect(returnsIn(polls)).toBe(expected);
  });
});
