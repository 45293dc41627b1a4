import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addCost } from '../../../app/journal/sleep/model-use.ts';
import { startDreamer } from '../support/dreamer.ts';
import { coin, rating } from '../support/scripted-model.ts';

const temperatures = (lull) => lull.asked('glimpse').map(({ body }) => body.temperature);
const states = (lull) => lull.thoughts('glimpse').map(({ state }) => state);
const glimpsesIn = ({ fragments }) => fragments.filter(({ kind }) => kind === 'glimpse');
/** Only onset runs, as far as these tests can tell. */
const noDreams = { gist: () => ({ gist: '' }), draft: () => 'none' };

test('three rounds of four completions warm from 1.0 to 1.5, and each is rated at 0.3 and kept', async () => {
  const lull = await startDreamer();
  const slept = await lull.sleep();
  expect(temperatures(lull)).toEqual([1, 1.05, 1.09, 1.14, 1.18, 1.23, 1.27, 1.32, 1.36, 1.41, 1.45, 1.5]);
  expect(lull.asked('glimpse').map(({ body }) => body.max_tokens)).toEqual(Array(12).fill(80));
  expect(lull.asked('rating')[0].body.temperature).toBe(0.3);
  expect(glimpsesIn(slept)).toMatchObject(Array(12).fill({ provenance: 'hypnagogic', confidence: 0.15 }));
  expect(await lull.events('onset-started')).toMatchObject([
    { depth: 'deep', mood: null, selection: 'broad' },
  ]);
  expect((await lull.events('depth-changed')).map(({ to }) => to)).toEqual([4, 5, 6]);
  expect(await lull.events('dali-interrupt')).toMatchObject([
    { round: 1, captured: 4, peakTemperature: 1.14 },
    { round: 2, captured: 4, peakTemperature: 1.32 },
    { round: 3, captured: 4, peakTemperature: 1.5 },
  ]);
  expect(await lull.events('onset-completed')).toMatchObject([{ captured: 12 }]);
});

test('when coherence collapses, by the look of the words or by their rating, onset steps back', async () => {
  const lull = await startDreamer({
    script: {
      glimpse: ({ turn }) => (turn === 4 ? 'moth moth moth moth moth moth moth moth' : undefined),
      rating: ({ turn }) => (turn === 7 ? rating('plausible', 'nonsense') : undefined),
    },
  });
  await lull.sleep();
  expect(temperatures(lull).slice(3, 10)).toEqual([1.14, 1.18, 1.05, 1.09, 1.14, 1.18, 1.05]);
  expect(await lull.events('depth-changed')).toContainEqual(expect.objectContaining({ from: 4, to: 7 }));
  expect(await lull.events('fragment-discarded')).toMatchObject(Array(2).fill({ reason: 'incoherent' }));
});

test.each([
  [0, 5],
  [0.4, 3],
  [0.6, 1],
  [0.8, 0],
])('with %s of the day spent and nothing caught, there are %i rounds', async (share, rounds) => {
  const lull = await startDreamer({ script: { glimpse: () => 'No.' }, settings: { dailyTokens: 1e6 } });
  addCost(lull.journal(), lull.today(), { tokens: share * 1e6, seconds: 0 });
  expect((await lull.sleep()).outcomes.onset).toBe('done');
  expect(lull.asked('glimpse')).toHaveLength(4 * rounds);
});

test('with under a tenth of the day left there is no onset, but there is still dreaming', async () => {
  const lull = await startDreamer();
  addCost(lull.journal(), lull.today(), { tokens: 95_000, seconds: 0 });
  const { outcomes } = await lull.sleep();
  expect(outcomes).toMatchObject({ onset: 'skipped: over_budget', return: 'done' });
});

test('onset stops at 15% of the budget, and the dreaming goes on', async () => {
  const lull = await startDreamer({ settings: { dailyTokens: 12_000 } });
  const { outcomes } = await lull.sleep();
  const { phases, budget } = await lull.report();
  expect(outcomes).toMatchObject({ onset: 'done: share_spent', return: 'done' });
  expect(phases[0].cost.tokens).toBeLessThanOrEqual(0.15 * budget.tokens);
  expect(phases[0].cost.tokens).toBeGreaterThan(0.1 * budget.tokens);
});

test('onset breaks off a completion when its time is up', async () => {
  const never = new Promise(() => {});
  const lull = await startDreamer({ onset: { maxSeconds: 1 }, script: { glimpse: () => never } });
  expect((await lull.sleep()).outcomes).toMatchObject({ onset: 'skipped: over_budget', replay: 'done' });
  expect((await lull.report()).phases[0].cost.seconds).toBeLessThanOrEqual(1.5);
});

test('a glimpse between the floors waits 50 polls, and is then judged once more', async () => {
  // Half of its words are its notes', which puts its novelty at about 0.35.
  const echo = ({ message, turn }) => {
    const words = message
      .match(/^Note on .*$/gm)
      .join(' ')
      .replaceAll('Note on ', '')
      .match(/\w+/g);
    const own = Array.from({ length: 10 }, (_, at) => coin(7000 + 10 * turn + at));
    return `${[...new Set(words)].toReversed().join(' ')} ${own.join(' ')}?`;
  };
  let ratingOf = () => rating('unrelated', 'muddled');
  const lull = await startDreamer({
    onset: { rounds: 1 },
    settings: { pollSeconds: 3600 },
    script: {
      ...noDreams,
      glimpse: (asked) => (asked.turn < 2 ? echo(asked) : 'No.'),
      rating: (asked) => ratingOf(asked),
    },
  });
  expect(glimpsesIn(await lull.sleep())).toEqual([]);
  expect(states(lull).slice(0, 2)).toEqual(['staged', 'staged']);

  ratingOf = ({ turn }) => (turn === 2 ? rating() : rating('unrelated', 'muddled'));
  lull.passDays(49 / 24);
  await lull.sleep();
  expect(lull.asked('rating')).toHaveLength(2);
  lull.passDays(1 / 24);
  expect(glimpsesIn(await lull.sleep())).toHaveLength(1);
  expect(states(lull).slice(0, 2)).toEqual(['kept', 'discarded']);
});

test('without the observer there is no second call, and no glimpse reaches the morning as it is', async () => {
  const lull = await startDreamer({ onset: { observer: false }, script: noDreams });
  expect(glimpsesIn(await lull.sleep())).toHaveLength(12);
  expect(lull.asked('rating')).toEqual([]);
  expect((await lull.morning()).fragments).toEqual([]);
});

test('the mood of the day is read, tinted from round to round, kept with each glimpse, and never written', async () => {
  const fear = { passage: 1, feeling: 'fear', intensity: 0.9 };
  const lull = await startDreamer({ script: { feeling: () => fear } });
  await lull.write(`${coin(0)}.md`, 'I am afraid that the roof will not last through another winter.');
  await lull.sleep();
  const [{ mood, selection }] = await lull.events('onset-started');
  const arousals = lull.thoughts('glimpse').map((glimpse) => glimpse.mood.arousal);
  expect(selection).toBe('threat');
  expect(arousals[3]).toBe(mood.arousal);
  expect(arousals[4]).toBeLessThan(arousals[3]);
  expect(arousals[8]).toBeLessThan(arousals[4]);
  expect((await lull.events('return-completed'))[0].moodShift).toBeGreaterThan(0.15);
  await lull.sleep();
  expect(await lull.events('onset-started')).toMatchObject([{ mood }]);
});

test('the cycle works on the notes as they were when it began', async () => {
  const removeNotes = () => readdirSync(lull.notes).forEach((path) => rmSync(join(lull.notes, path)));
  const lull = await startDreamer({ script: { glimpse: removeNotes } });
  expect(glimpsesIn(await lull.sleep())).toHaveLength(12);
});

test('onset can be turned off, and the dreaming then goes wider', async () => {
  const lull = await startDreamer({ onset: { enabled: false } });
  expect((await lull.sleep()).outcomes).toMatchObject({ onset: 'skipped: turned_off', return: 'done' });
  expect([lull.asked('glimpse').length, lull.asked('gist').length]).toEqual([0, 16]);
});
