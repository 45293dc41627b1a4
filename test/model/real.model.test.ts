import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { openBuiltIn } from '../../app/model/built-in.ts';
import { openServer } from '../../app/model/server.ts';
import { FURIOUS, outcomeOf, startWithModel } from '../actions/sleep-support.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { builtIn } from './support/real-models.ts';
import { startLlamaServer } from './support/start-server.ts';

const { signal } = unwatched;
const request = { system: 'You tell stories.', user: 'Tell a long story.', maxTokens: 2000, temperature: 0 };

const denseCosine = (a, b) =>
  a.reduce((sum, x, i) => sum + x * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);

async function expectMeaningfulVectors(model) {
  const [cat, kitten, rates] = await model.embed(
    ['A cat sleeps.', 'The kitten naps.', 'Interest rates rose.'],
    signal,
  );
  expect(denseCosine(cat, kitten)).toBeGreaterThan(denseCosine(cat, rates) + 0.2);
}

/** The budget leaves the cycle, which has tests of its own, next to nothing. */
async function expectWholeNight(model) {
  const lull = await startWithModel({ model, morningSize: 5, dailyTokens: 4000, onset: { enabled: false } });
  await lull.dream(4);
  lull.write('day.md', [FURIOUS]);
  let report = await lull.sleep();
  expect(['light-sleep', 'second-opinion'].map((step) => outcomeOf(report, step))).toEqual([
    'done',
    expect.stringMatching(/^done/),
  ]);
  const opinions = (await lull.morning()).fragments.flatMap(({ opinion }) => opinion ?? []);
  expect(opinions[0].sentence).toMatch(/\w+ \w+ \w+/);

  // So small a model now and then writes a dream that is turned down. The next night tries again.
  for (let night = 0; night < 3 && report.narrative === null; night++) {
    lull.passDays(1);
    report = await lull.sleep();
  }
  expect(outcomeOf(report, 'narrative')).toBe('done');
  expect(await lull.call('diary', { day: report.day })).toMatchObject({
    text: report.narrative,
    model: 'smollm2-360m',
  });
}

describe.skipIf(lacks('models'))('a real model', () => {
  test('that is built in gives second opinions and dreams the day', () => expectWholeNight(builtIn()));

  test('does the same on a llama.cpp server, given only an address and a name', async () => {
    await using server = await startLlamaServer('smollm2-360m');
    await expectWholeNight({ url: server.url, name: 'smollm2-360m' });
  });

  test('that is built in is cut off, can be stopped, and embeds texts of any length', async () => {
    const model = openBuiltIn(builtIn());
    try {
      expect(await model.complete({ ...request, maxTokens: 5 }, signal)).toMatchObject({ cutOff: true });
      await expect(model.complete(request, AbortSignal.timeout(200))).rejects.toThrow(/abort/);
      await expectMeaningfulVectors(model);
      expect(await model.embed(['word '.repeat(2000), ''], signal)).toHaveLength(2);
    } finally {
      await model.close();
    }
  });

  test('embeds on a llama.cpp server', async () => {
    await using server = await startLlamaServer('minilm', '--embeddings');
    const access = { hasConsent: () => false, key: undefined, timeoutSeconds: 120 };
    await expectMeaningfulVectors(openServer({ url: server.url, name: 'minilm' }, access));
  });

  test.each(['missing.gguf', 'page.gguf'])('in %s fails with a reason', async (name) => {
    const model = openBuiltIn({ file: join(scratchFolder({ 'page.gguf': '<html>Not found</html>' }), name) });
    await expect(model.complete(request, signal)).rejects.toThrow(`${name} `);
    await model.close();
  });
});
