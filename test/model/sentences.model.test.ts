import { writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { findSentenceModel } from '../../app/model/sentences/catalog.ts';
import { openSentenceModel } from '../../app/model/sentences/open.ts';
import { createComparer, denseCosine } from '../../app/sleep/cycle/similarity.ts';
import { learnVocabulary } from '../../app/text/vocabulary.ts';
import { startDreamer } from '../sleep/support/dreamer.ts';
import { commandLine } from '../support/cli.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startCachedHub } from './support/cached-hub.ts';
import { installSentenceModel } from './support/real-models.ts';

const { signal } = unwatched;
const [CAT, KITTEN, RATES] = ['The cat sat on the mat.', 'A kitten rests on a rug.', 'Interest rates rose.'];

function open() {
  const home = homeAt(scratchFolder());
  installSentenceModel(home.root);
  const files = findSentenceModel(home, 'english');
  const model = openSentenceModel(files);
  onTestFinished(model.close);
  return { model, files };
}

describe.skipIf(lacks('sentenceModel'))('the sentence model', () => {
  test('gives vectors of length 1 that follow the meaning, whatever else is in the call', async () => {
    const { model } = open();
    const long = 'word '.repeat(100_000);
    const [vectors, [alone]] = await Promise.all([
      model.embed([KITTEN, CAT, RATES, '', long], signal),
      model.embed([CAT], signal),
    ]);
    const [kitten, cat, rates] = vectors.map((vector) => [...vector]);
    expect(denseCosine(cat, kitten)).toBeGreaterThan(0.5);
    expect(denseCosine(cat, rates)).toBeLessThan(0.2);
    expect([...alone]).toEqual(cat);
    for (const vector of vectors) expect(Math.hypot(...vector)).toBeCloseTo(1);
  });

  test('can be stopped while it loads and while it works, and mixes up no answers afterwards', async () => {
    const { model } = open();
    async function stopAtOnce() {
      const stop = new AbortController();
      const call = model.embed([RATES, RATES], stop.signal);
      setImmediate(() => stop.abort(new Error('The user is back.')));
      await expect(call).rejects.toThrow('The user is back.');
    }
    await stopAtOnce();
    const before = await model.embed([CAT], signal);
    await stopAtOnce();
    expect(await model.embed([CAT], signal)).toEqual(before);
  });

  test('is fetched by the command, once', async () => {
    const hub = await startCachedHub();
    const lull = commandLine();
    lull.env.HF_ENDPOINT = hub.origin;
    expect((await lull.run('model', 'check', '--small')).stderr).toContain('There is no sentence model');
    await lull.json('model', 'download', '--small');
    expect(await lull.json('model', 'download', '--small')).toMatchObject({
      model: null,
      sentenceModels: { installed: [{ name: 'all-MiniLM-L6-v2' }], offer: null },
    });
    expect(hub.seen).toHaveLength(2);
  });

  test('serves the cycle, unless the user names an embedding model', async () => {
    const lull = await startDreamer({ onset: { enabled: false } });
    installSentenceModel(lull.home.root);
    const wasServerAsked = () => lull.asked('embed').length > 0;
    expect((await lull.sleep()).outcomes.imagination).toBe('done');
    expect(wasServerAsked()).toBe(false);

    const { model } = await lull.call('settings');
    await lull.call('changeSettings', { model: { ...model, embeddingName: 'own' } });
    await lull.sleep();
    expect(wasServerAsked()).toBe(true);
  });

  test('leaves the cycle to compare by words what it cannot read', async () => {
    const texts = [CAT, KITTEN, '猫坐在垫子上。', '央行再次上调了利率。'];
    const compare = createComparer(learnVocabulary(texts), open().model);
    const similarity = await compare(texts, { model: null, signal });
    expect(similarity(CAT, KITTEN)).toBeGreaterThan(0.5);
    expect(similarity(texts[2], texts[3])).toBe(0);
  });

  test('says what to do about a damaged file', async () => {
    const { model, files } = open();
    writeFileSync(files.weightsFile, 'not a model');
    await expect(model.embed([CAT], signal)).rejects.toThrow(/does not run.*delete .*all-MiniLM-L6-v2 and/);
  });
});
