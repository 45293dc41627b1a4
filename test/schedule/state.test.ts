import { describe, expect, it, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../app/contract/dates.ts';
import {
  beginDream,
  currentDay,
  emptySchedule,
  followClock,
  wasAnnouncedToday,
  type ScheduleState,
} from '../../app/schedule/state.ts';
import { inBerlin, NOON } from './moments.ts';

inBerlin();

const clock = { nowMs: NOON, uptimeMs: 5 * HOUR_MS };

/** At noon: a dream that used up the cap, a pause of an hour, and the day's notification. */
const atNoon = () => ({
  ...beginDream(followClock(emptySchedule, null, clock), NOON, 0),
  pause: { untilMs: NOON + HOUR_MS },
  announcedMs: NOON,
});
const episodesToday = (state: ScheduleState, nowMs: number) => 8 - currentDay(state, nowMs, 8).episodesBefore;
const aMinuteLater = (stepMs: number) => ({
  nowMs: NOON + MINUTE_MS + stepMs,
  uptimeMs: clock.uptimeMs + MINUTE_MS,
});

describe('a clock that is set', () => {
  it.each([-365 * DAY_MS, -DAY_MS, -HOUR_MS, 3 * HOUR_MS])(
    'by %i ms leaves pause, cooldown and cap as they were',
    (stepMs) => {
      const later = aMinuteLater(stepMs);
      const state = followClock(atNoon(), clock, later);
      expect(state.pause).toEqual({ untilMs: later.nowMs + 59 * MINUTE_MS });
      expect(state.triedMs).toBe(later.nowMs - MINUTE_MS);
      expect(episodesToday(state, later.nowMs)).toBe(8);
      expect(wasAnnouncedToday(state, later.nowMs)).toBe(true);
    },
  );

  it('is followed once, although two processes see it', () => {
    const later = aMinuteLater(-HOUR_MS);
    const state = followClock(atNoon(), clock, later);
    expect(followClock(state, clock, later)).toBe(state);
  });

  it('back a year while Lull is off holds nothing up for a year', () => {
    const nowMs = NOON - 365 * DAY_MS;
    const state = followClock(atNoon(), null, { nowMs, uptimeMs: MINUTE_MS });
    expect(state.pause).toEqual({ untilMs: nowMs + HOUR_MS });
    expect(episodesToday(state, nowMs)).toBe(8);
    expect(episodesToday(state, nowMs + 12 * HOUR_MS)).toBe(0);
  });
});

describe('time that really passes', () => {
  it('changes nothing in a night asleep', () => {
    const state = atNoon();
    expect(followClock(state, clock, { nowMs: NOON + DAY_MS, uptimeMs: clock.uptimeMs + DAY_MS })).toBe(
      state,
    );
  });

  it('counts across a restart of the machine', () => {
    const state = followClock(atNoon(), null, { nowMs: NOON + 10 * MINUTE_MS, uptimeMs: MINUTE_MS });
    expect(state).toMatchObject({
      triedMs: NOON,
      pause: { untilMs: NOON + HOUR_MS },
      day: { date: '2025-06-10' },
    });
  });
});

describe('the day of the cap', () => {
  it.each([
    ['Pacific/Kiritimati', 'where it is already tomorrow', 0, 8],
    ['Pacific/Pago_Pago', 'where it is still yesterday', 0, 8],
    ['America/New_York', 'where it is still today at the old midnight', 13, 8],
    ['America/New_York', 'at its own midnight', 18, 0],
    ['Asia/Tokyo', 'at the old midnight', 12, 0],
  ])('in %s, %s', (zone, _, hoursLater, episodes) => {
    const state = atNoon();
    vi.stubEnv('TZ', zone);
    expect(episodesToday(state, NOON + hoursLater * HOUR_MS)).toBe(episodes);
  });

  it.each([
    ['2025-03-30T00:00+01:00', 23],
    ['2025-10-26T00:00+02:00', 25],
  ])('that starts at %s has %i hours', (start, hours) => {
    const startMs = Date.parse(start);
    expect(currentDay(emptySchedule, startMs, 0).endsMs).toBe(startMs + hours * HOUR_MS);
  });
});
