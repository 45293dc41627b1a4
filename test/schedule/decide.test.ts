import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../app/contract/dates.ts';
import { decide, type Situation } from '../../app/schedule/decide.ts';
import { explainDecision } from '../../app/schedule/explain.ts';
import { beginDream, emptySchedule, finishDream, type ScheduleState } from '../../app/schedule/state.ts';
import { after, blind, defaults, inBerlin, leftFor, NOON } from './moments.ts';

inBerlin();

const ago = (ms: number) => NOON - ms;
const EPISODES_EVER = 100;
const today = (episodes: number) => ({
  day: { date: '2025-06-10', endsMs: NOON + 12 * HOUR_MS, episodesBefore: EPISODES_EVER - episodes },
});
const overdue = { dreamtMs: ago(DAY_MS) };
const typing = { presence: after([0, 0]) };
const quietMinute = { presence: after(leftFor(1)) };
const unreadable = { presence: after([blind]) };
const opening = { ...typing, isOpeningMorning: true };

/** By default the user is away, and the last dream was two hours ago. */
function decision(state: Partial<ScheduleState>, situation: Partial<Situation>) {
  return decide(
    { ...emptySchedule, dreamtMs: ago(2 * HOUR_MS), ...state },
    {
      nowMs: NOON,
      timing: defaults,
      presence: after(leftFor(15)),
      hasFolders: true,
      lastEpisodeMs: null,
      episodeCount: EPISODES_EVER,
      isOpeningMorning: false,
      ...situation,
    },
  );
}

type Row = [string, Partial<ScheduleState>, Partial<Situation>, unknown];
const dream = { kind: 'start', trigger: 'idle', episodes: 1 };
const catchUp = (episodes: number) => ({ kind: 'start', trigger: 'catch-up', episodes });

describe('the idle dream', () => {
  it.each<Row>([
    ['away', {}, {}, dream],
    ['typing', {}, typing, { kind: 'present' }],
    ['an unknown reading', {}, { presence: after([...leftFor(20), null]) }, { kind: 'unknown' }],
    ['no folder', {}, { hasFolders: false }, { kind: 'no-folder' }],
    ['29 minutes after a dream', { triedMs: ago(29 * MINUTE_MS) }, {}, { kind: 'cooling' }],
    ['30 minutes after a dream', { triedMs: ago(30 * MINUTE_MS) }, {}, dream],
    ['seven episodes today', today(7), {}, dream],
    ['eight episodes today', today(8), {}, { kind: 'capped' }],
    ['eight episodes yesterday', today(8), { nowMs: NOON + 12 * HOUR_MS }, dream],
    ['a cap of none', {}, { timing: { ...defaults, dailyCap: 0 } }, { kind: 'switched-off' }],
    ['a pause without end', { pause: { untilMs: null } }, {}, { kind: 'paused' }],
    ['a pause with a moment left', { pause: { untilMs: NOON + 1 } }, {}, { kind: 'paused' }],
    ['a pause that has run out', { pause: { untilMs: NOON } }, {}, dream],
  ])('with %s', (_, state, situation, expected) => {
    expect(decision(state, situation)).toMatchObject(expected as object);
  });
});

describe('the catch-up', () => {
  it.each<Row>([
    ['a minute of quiet', overdue, quietMinute, catchUp(8)],
    ['a long absence', overdue, {}, catchUp(8)],
    ['the opening of the morning', overdue, opening, catchUp(8)],
    ['idle time that cannot be read', overdue, unreadable, catchUp(8)],
    ['part of the cap used', { ...overdue, ...today(6) }, quietMinute, catchUp(2)],
    ['an episode dated in the future', overdue, { ...opening, lastEpisodeMs: NOON + DAY_MS }, catchUp(8)],
    ['typing', overdue, typing, { kind: 'present' }],
    ['one failed reading', overdue, { presence: after([0, null]) }, { kind: 'unknown' }],
    ['less than a day gone', { dreamtMs: ago(DAY_MS - 1) }, opening, { kind: 'present' }],
    ['less than a day gone, and no idle time', {}, unreadable, { kind: 'blind' }],
    [
      'a dream that the user asked for since',
      overdue,
      { ...opening, lastEpisodeMs: ago(HOUR_MS) },
      { kind: 'present' },
    ],
    ['a set-up of this moment', { dreamtMs: null }, opening, { kind: 'present' }],
    ['a pause', { ...overdue, pause: { untilMs: null } }, opening, { kind: 'paused' }],
    ['the cap reached', { ...overdue, ...today(8) }, opening, { kind: 'capped' }],
    [
      'a wake of one second',
      overdue,
      { presence: after([0, { afterMs: DAY_MS, idleSeconds: 9999 }]) },
      { kind: 'present' },
    ],
    [
      'a wake of one second, and no idle time',
      overdue,
      { presence: after([blind, { ...blind, afterMs: DAY_MS }]) },
      { kind: 'blind' },
    ],
  ])('with %s', (_, state, situation, expected) => {
    expect(decision(state, situation)).toMatchObject(expected as object);
  });

  const begun = beginDream({ ...emptySchedule, ...overdue }, NOON, EPISODES_EVER);
  const anHourLater = { ...opening, nowMs: NOON + HOUR_MS };

  it('happens once', () => {
    expect(decision(finishDream(begun), anHourLater).kind).toBe('present');
  });

  it('is tried again after a failure, once it has cooled down', () => {
    expect(decision(begun, opening).kind).toBe('cooling');
    expect(decision(begun, anHourLater)).toEqual(catchUp(8));
  });
});

describe('the explanation', () => {
  it.each<Row>([
    [
      'typing',
      {},
      typing,
      'Waiting for you to step away. Lull dreams once you have been away for 15 minutes.',
    ],
    [
      'a catch-up due',
      overdue,
      typing,
      'Waiting for you to step away. Lull catches up at the next quiet minute.',
    ],
    [
      'a cooldown',
      { triedMs: ago(10 * MINUTE_MS) },
      {},
      'Cooling down after the last run. Lull may dream again at 12:20, if you are away.',
    ],
    ['the cap', today(8), {}, 'Today’s cap of 8 is reached. Lull may dream again tomorrow at 00:00.'],
    ['a pause without end', { pause: { untilMs: null } }, {}, 'Paused. Lull rests until you resume.'],
    [
      'a long pause',
      { pause: { untilMs: NOON + 3 * DAY_MS } },
      {},
      'Paused. Lull resumes on 2025-06-13 at 12:00.',
    ],
    [
      'no idle time',
      {},
      unreadable,
      'Idle time cannot be read here. Lull dreams once a day instead, next tomorrow at 10:00.',
    ],
    ['no folder', {}, { hasFolders: false }, 'No folder of notes is chosen. Choose one in the settings.'],
  ])('of %s', (_, state, situation, expected) => {
    const { reason, next } = explainDecision(decision(state, situation), defaults, NOON);
    expect(`${reason} ${next}`).toBe(expected);
  });
});
