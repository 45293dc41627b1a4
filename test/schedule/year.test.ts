import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, localDate, MINUTE_MS } from '../../app/contract/dates.ts';
import { seededRandom, type Random } from '../../app/contract/random.ts';
import { decide } from '../../app/schedule/decide.ts';
import { observe, type Presence } from '../../app/schedule/presence.ts';
import { beginDream, emptySchedule, finishDream, followClock, markSetUp } from '../../app/schedule/state.ts';
import { defaults, inBerlin } from './moments.ts';

inBerlin();

/** What the laptop and its owner do for some minutes. A `blink` is a wake of one second. */
type Spell = ['work' | 'away' | 'asleep' | 'off' | 'blink', minutes: number];

/** By the day of the year on which the clock is set. */
const CLOCK_STEPS_MS = new Map([
  [40, -3 * HOUR_MS],
  [100, -20 * HOUR_MS],
  [150, 5 * HOUR_MS],
  [340, -400 * DAY_MS],
]);

function dayOf(random: Random, leavesLidOpen: boolean): Spell[] {
  const minutes = (least: number, most: number) => least + Math.floor(random() * (most - least));
  const day: Spell[] = [
    ['work', minutes(20, 90)],
    ['away', leavesLidOpen ? minutes(16, 400) : minutes(2, 10)],
    [random() < 0.2 ? 'off' : 'asleep', minutes(10, 120)],
    ['work', minutes(20, 90)],
    ['away', minutes(2, 10)],
    ['asleep', 400],
    ['blink', 0],
  ];
  return [...day, ['asleep', 24 * 60 - day.reduce((sum, [, length]) => sum + length, 0)]];
}

/** Polls through a year as the loop does, and gives each dream with what was really going on. */
function liveAYear(leavesLidOpen: boolean) {
  const random = seededRandom(7);
  const dreams: {
    realMs: number;
    date: string;
    trigger: string;
    episodes: number;
    during: string;
    awayMinutes: number;
  }[] = [];
  let [realMs, wrongByMs, bootedMs, touchedMs] = [Date.parse('2025-01-01T08:00+01:00'), 0, 0, 0];
  let state = emptySchedule;
  let episodeCount = 0;
  let presence: Presence | null = null;

  function poll(during: string, awayMinutes: number) {
    const clock = { nowMs: realMs + wrongByMs, uptimeMs: realMs - bootedMs };
    const { nowMs } = clock;
    state = markSetUp(followClock(state, presence?.reading.clock ?? null, clock), nowMs);
    const idleSeconds = (realMs - touchedMs) / 1000;
    presence = observe(
      presence,
      { clock, idleSeconds, isBlind: false, isLocked: false, hasSlept: false },
      defaults,
    );
    const situation = {
      nowMs,
      timing: defaults,
      presence,
      hasFolders: true,
      lastEpisodeMs: null,
      episodeCount,
      isOpeningMorning: false,
    };
    const decision = decide(state, situation);
    if (decision.kind !== 'start') return;
    const episodes = Math.min(3, decision.episodes);
    state = finishDream(beginDream(state, nowMs, episodeCount));
    episodeCount += episodes;
    dreams.push({ realMs, date: localDate(nowMs), trigger: decision.trigger, episodes, during, awayMinutes });
  }

  for (let day = 0; day < 365; day++) {
    for (const [index, [kind, minutes]] of dayOf(random, leavesLidOpen).entries()) {
      if (index === 1) wrongByMs += CLOCK_STEPS_MS.get(day) ?? 0;
      if (kind === 'blink') poll(kind, 0);
      if (kind === 'asleep' || kind === 'off') realMs += minutes * MINUTE_MS;
      if (kind === 'off') [presence, bootedMs] = [null, realMs];
      if (kind !== 'work' && kind !== 'away') continue;
      for (let minute = 1; minute <= minutes; minute++) {
        realMs += MINUTE_MS;
        if (kind === 'work') touchedMs = realMs;
        poll(kind, minute);
      }
    }
  }
  const gapsMs = dreams.slice(1).map((dream, index) => dream.realMs - dreams[index]!.realMs);
  const perDate = [...Map.groupBy(dreams, ({ date }) => date).values()].map((ofDate) =>
    ofDate.reduce((sum, { episodes }) => sum + episodes, 0),
  );
  return { dreams, gapsMs, perDate };
}

describe('a year with sleep, restarts, daylight saving and a clock that is set', () => {
  it('keeps cooldown and cap for someone who leaves the lid open', () => {
    const { dreams, gapsMs, perDate } = liveAYear(true);
    expect(dreams.filter(({ during }) => during !== 'away')).toEqual([]);
    expect(dreams.filter(({ trigger, awayMinutes }) => trigger === 'idle' && awayMinutes < 15)).toEqual([]);
    expect(Math.min(...gapsMs)).toBe(30 * MINUTE_MS);
    expect(Math.max(...gapsMs)).toBeLessThan(2 * DAY_MS);
    expect(Math.max(...perDate)).toBe(8);
    expect(perDate.length).toBeGreaterThan(360);
  });

  it('keeps catching up for someone who always shuts it', () => {
    const { dreams, gapsMs } = liveAYear(false);
    expect(dreams.filter(({ during, trigger }) => during !== 'away' || trigger !== 'catch-up')).toEqual([]);
    // A clock set five hours forward brings one of them five hours early.
    expect(Math.min(...gapsMs)).toBeGreaterThanOrEqual(19 * HOUR_MS);
    expect(Math.max(...gapsMs)).toBeLessThanOrEqual(2 * DAY_MS);
  });
});
