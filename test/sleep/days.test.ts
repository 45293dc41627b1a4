import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR_MS, lastDreamableDay, windowOf } from '../../app/contract/dates.ts';

const at = (time: string) => new Date(time).getTime();

test.each([
  ['2026-03-05T01:59', 'idle', false, '2026-03-03'],
  ['2026-03-05T02:00', 'idle', false, '2026-03-04'],
  ['2026-03-05T12:30', 'idle', true, '2026-03-04'],
  ['2026-03-05T12:30', 'asked', false, '2026-03-04'],
  ['2026-03-05T12:30', 'asked', true, '2026-03-05'],
  ['2026-01-01T23:59', 'idle', false, '2025-12-31'],
])('at %s, %s, with today %s, the last day to dream is %s', (time, trigger, today, day) => {
  expect(lastDreamableDay(at(time), trigger, today)).toBe(day);
});

test.each([
  ['2026-03-04', 30],
  ['2026-03-28', 29],
  ['2026-10-24', 31],
])("the window of %s follows the user's clock for %i hours", (day, hours) => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { fromMs, untilMs } = windowOf(day);
  expect([new Date(fromMs).getHours(), new Date(untilMs).getHours()]).toEqual([0, 6]);
  expect(untilMs - fromMs).toBe(hours * HOUR_MS);
});
