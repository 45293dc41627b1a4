import { expect, it } from 'vitest';
import { isTooBusy, modelHold, type ModelSituation } from '../../app/schedule/decide.ts';
import { after, blind, defaults, leftFor, locked } from './moments.ts';

const away: ModelSituation = {
  presence: after(leftFor(15)),
  pace: defaults,
  isPaused: false,
  power: 'mains',
};

it.each<[string, Partial<ModelSituation>, string | null]>([
  ['an absence on mains', {}, null],
  ['input at the lock screen', { presence: after([locked, locked, locked]) }, null],
  ['a return', { presence: after([...leftFor(15), 0]) }, 'present'],
  ['an unknown reading', { presence: after([...leftFor(15), null]) }, 'present'],
  ['idle time that cannot be read', { presence: after([blind, blind]) }, 'present'],
  ['a suspend', { presence: after([...leftFor(15), { idleSeconds: 960, hasSlept: true }]) }, 'slept'],
  ['a battery', { power: 'battery' }, 'battery'],
  ['unknown power', { power: 'unknown' }, 'unknown-power'],
  ['a pause', { isPaused: true }, 'paused'],
])('the hold on the model with %s', (_, changes, hold) => {
  expect(modelHold({ ...away, ...changes })).toBe(hold);
});

it.each([
  [0.1, 15, false],
  [0.9, 15, true],
  [null, 15, true],
  [0.9, 119, true],
  [0.9, 120, false],
])('a load of %s after %i idle minutes delays the model: %s', (load, minutes, expected) => {
  expect(isTooBusy({ ...away, presence: after(leftFor(minutes)) }, load)).toBe(expected);
});
