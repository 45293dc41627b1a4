import { expect, test } from 'vitest';
import { onsetSettingsSchema } from '../../../app/contract/settings.ts';
import { guidingMood, NEUTRAL, selectionFor } from '../../../app/sleep/cycle/mood.ts';
import { scoreOf } from '../../../app/sleep/cycle/observer.ts';
import {
  beginDescent,
  depthFor,
  nextRound,
  nextStep,
  planOnset,
  stageAt,
  temperatureAt,
} from '../../../app/sleep/onset/descent.ts';
import { fateOf } from '../../../app/sleep/onset/glimpses.ts';
import { asGlimpse } from '../../../app/sleep/onset/onset.ts';

const settings = onsetSettingsSchema.parse({});
const mood = (pleasure: number, arousal: number) => ({ pleasure, arousal, dominance: 0 });

test('the settings have their defaults, and refuseReply a range that falls', () => {
  expect(settings).toMatchObject({
    enabled: false,
    maxSeconds: 60,
    rounds: 3,
    temperatureRange: [1, 1.5],
    confidenceFloor: 0.1,
    observer: true,
    return: true,
    budgetFraction: 0.15,
  });
  expect(() => onsetSettingsSchema.parse({ temperatureRange: [1.5, 1] })).toThrow(/first temperature/);
});

test.each([
  [-0.21, 0.31, 'threat'],
  [-0.2, 0.31, 'broad'],
  [-0.9, 0.3, 'broad'],
  [0.21, 0.31, 'opportunity'],
  [0.2, 0.9, 'broad'],
  [0.9, 0.3, 'broad'],
])('pleasure %s and arousal %s select %s', (pleasure, arousal, selection) => {
  expect(selectionFor(mood(pleasure, arousal))).toBe(selection);
});

test('without a mood, selection is broad and stays so', () => {
  const { guide } = nextRound({ ...beginDescent(null), tones: [mood(-1, 1)] }, 0);
  expect(selectionFor(guide)).toBe('broad');
});

test('only a shift over 0.15 updates the selection', () => {
  expect(guidingMood(NEUTRAL, mood(0.15, 0))).toBe(NEUTRAL);
  expect(guidingMood(NEUTRAL, mood(0.11, 0.11))).toEqual(mood(0.11, 0.11));
});

test('small tints add up to a shift', () => {
  const calm = (descent) => nextRound({ ...descent, tones: [NEUTRAL] }, 0);
  const second = calm(beginDescent(mood(-0.3, 0.35)));
  expect([selectionFor(second.mood), selectionFor(second.guide)]).toEqual(['broad', 'threat']);
  expect(selectionFor(calm(second).guide)).toBe('broad');
});

test.each([
  [70, 'deep', 3, 5, 90],
  [69, 'standard', 2, 3, 60],
  [50, 'standard', 2, 3, 60],
  [49, 'shallow', 1, 1, 30],
  [30, 'shallow', 1, 1, 30],
  [29, 'minimal', 0, 0, 15],
  [10, 'minimal', 0, 0, 15],
  [9, 'none', 0, 0, 0],
])(
  'with %i in 100 left, onset is %s: %i to %i rounds in %i s',
  (left, depth, leastRounds, mostRounds, seconds) => {
    const daily = { tokens: 100, seconds: 100 };
    expect(depthFor({ ...daily, tokens: left }, daily)).toBe(depth);
    expect(depthFor({ ...daily, seconds: left }, daily)).toBe(depth);
    expect(planOnset(depth, settings)).toEqual({ leastRounds, mostRounds, seconds });
  },
);

test('the temperature rises through the stages, stops at the top, and steps back after a collapse', () => {
  expect([0.89, 0.9, 1, 1.1, 1.19, 1.2, 1.35, 1.5].map(stageAt)).toEqual([1, 2, 3, 4, 4, 5, 6, 6]);
  expect([0, 11].map((step) => temperatureAt(step, settings))).toEqual([1, 1.5]);
  expect([0, 11].map((step) => nextStep(step, false, settings))).toEqual([1, 11]);
  expect([1, 11].map((step) => nextStep(step, true, settings))).toEqual([0, 8]);
});

test('novelty, relevance and coherence weigh 0.5, 0.3 and 0.2, and none makes up for the lack of another', () => {
  const full = { novelty: 1, relevance: 1, coherence: 1 };
  const weightOf = (name: string) => -Math.log2(scoreOf({ ...full, [name]: 0.5 }));
  expect(Object.keys(full).map(weightOf)).toEqual([0.5, 0.3, 0.2].map((weight) => expect.closeTo(weight)));
  expect(scoreOf({ ...full, coherence: 0 })).toBe(0);
});

test.each([
  [0.099, 'discarded', 'discarded'],
  [0.1, 'staged', 'discarded'],
  [0.149, 'staged', 'discarded'],
  [0.15, 'kept', 'kept'],
])('a score of %s is %s the first time and %s the second', (score, first, second) => {
  expect(fateOf(score, { state: 'raw' }, 0.1)).toBe(first);
  expect(fateOf(score, { state: 'staged' }, 0.1)).toBe(second);
});

test('a completion that was cut off ends with its last whole sentence, or trails off', () => {
  expect(asGlimpse('{"idea": "What if bees\\n\\"voted\\"?"}', false)).toBe('What if bees voted?');
  expect(asGlimpse('What if bees voted? ', false)).toBe('What if bees voted?');
  expect(asGlimpse('{"idea": "What if bees voted? Then the hive', true)).toBe('What if bees voted?');
  expect(asGlimpse('{"idea":"What if bees\\u00', true)).toBe('What if bees…');
});
