import { describe, expect, test } from 'vitest';
import { localDate } from '../../app/contract/dates.ts';
import { FURIOUS, startWithModel } from '../actions/sleep-support.ts';
import { startCachedHub } from '../model/support/cached-hub.ts';
import { startOfficeNetwork, WEIGHTS } from '../model/support/office-network.ts';
import { builtIn, pretendDownloaded } from '../model/support/real-models.ts';
import { scriptedServer, sendCompletion, sendJson } from '../model/support/scripted-server.ts';
import { lacks } from '../support/needs.ts';
import { contentsOf } from '../support/scratch.ts';
import { call } from './support/app.ts';
import { makeHome, QUICK, startApp, useDesktop } from './support/fixtures.ts';
import { query, runsIn } from './support/journal.ts';
import { until } from './support/wait.ts';
import { expectAccessible, startReader } from './window/support/reader.ts';

describe.skipIf(lacks('desktop'))('the model in the app', () => {
  const desktop = useDesktop();

  // First, so that the other desktop tests run during its minute of waiting, and leave the machine to the model.
  test('the system is asked not to sleep while work waits, and the display may still go dark', async () => {
    const model = { url: (await scriptedServer(() => undefined)).model.url, name: 'scripted' };
    const { home, writeSettings } = makeHome({ ...QUICK, dailyCap: 0 });
    const { electron } = await startApp(desktop, { home, hidden: true });
    await electron.evaluate(({ powerSaveBlocker }) => {
      const start = powerSaveBlocker.start.bind(powerSaveBlocker);
      const started = (globalThis.blockers = []);
      powerSaveBlocker.start = (type) => (started.push({ type, id: start(type) }), started.at(-1).id);
    });
    const blockers = () =>
      electron.evaluate(async ({ powerSaveBlocker }) => {
        await new Promise(setImmediate);
        return globalThis.blockers.map(({ type, id }) => ({ type, isOn: powerSaveBlocker.isStarted(id) }));
      });

    // An absence that this test does not wait for, and of which the first minute is enough.
    writeSettings({ model, idleSeconds: 900 });
    await until('the blocker', async () => (await blockers()).length > 0, 150_000);
    expect(await blockers()).toEqual([{ type: 'prevent-app-suspension', isOn: true }]);
    await desktop.moveMouse();
    await until('its release', async () => !(await blockers())[0].isOn);
    expect(runsIn(home).filter(({ name }) => name === 'sleep')).toEqual([]);
  });

  test.skipIf(lacks('models'))('real input stops a running inference, and its memory goes', async () => {
    // Far more pairs than the model could judge in this test.
    const withModel = await startWithModel({ ...QUICK, model: builtIn(), morningSize: 30, dailyCap: 0 });
    await withModel.dream(20);
    const home = withModel.home.root;
    const app = await startApp(desktop, { home, hidden: true });
    const opinions = () => query(home, 'SELECT * FROM opinions');
    await until('the first opinion', () => opinions().length > 0, 150_000);
    const [given, workers] = [opinions(), await app.workers()];
    expect(workers).not.toEqual([]);

    const stopMoving = desktop.keepBusy();
    await until('the worker to end', async () => (await app.workers()).length === 0);
    const stopped = runsIn(home).filter(({ outcome }) => outcome === 'stopped');
    await stopMoving();
    expect(['second-opinion', 'sleep']).toContain(stopped[0].name);
    expect(opinions()).toEqual(expect.arrayContaining(given));
    expect(query(home, 'SELECT outcome, failures FROM unattended_nights')).toEqual([
      { outcome: 'stopped', failures: 0 },
    ]);
  });

  test.skipIf(lacks('openssl'))(
    "its worker downloads through a proxy, and trusts the system's certificates",
    async () => {
      const { env, viaProxy, trusted, proxied } = await startOfficeNetwork();
      const { home } = makeHome();
      pretendDownloaded(home, 'english');
      const app = await startApp(desktop, {
        home,
        env: { ...env, ...viaProxy, ...trusted },
      });
      const page = await app.window();
      await call(page, 'downloadModels');
      expect((await call(page, 'modelStatus')).offer.bytesHere).toBe(WEIGHTS.length);
      expect(proxied).not.toEqual([]);
    },
  );

  test.skipIf(lacks('sentenceModel'))('the first run fetches the sentence model in one click', async () => {
    const { origin } = await startCachedHub();
    const { page, button, see } = await startReader(desktop, makeHome({ notes: [] }).home, {
      HF_ENDPOINT: origin,
    });
    await button('Download (24 MB)').click();
    await see('The sentence model is ready');
    await page.getByText('Find echoes too').waitFor({ state: 'detached' });
    expect(await call(page, 'checkSentenceModels')).toEqual(['all-MiniLM-L6-v2']);
  });

  test('a server is chosen in the settings, and asks for consent by name', async () => {
    const models = [{ name: 'scripted', remote_host: 'https://cloud.example' }];
    const server = await scriptedServer((_, response) => sendCompletion(response, { content: 'Hello.' }), {
      '/api/tags': (_, response) => sendJson(response, { models }),
    });
    const { home } = makeHome();
    const { page, button } = await startReader(desktop, home);
    const press = (name: string) => button(name).click();

    await press('Settings');
    await press('Use a server…');
    await page.getByLabel('Address').fill(server.model.url);
    await page.getByLabel('Model name').fill('scripted');
    await expectAccessible(page, 'the server dialog');
    await press('Use this server');
    await press('Try it');
    await page.getByRole('heading', { name: 'Send your notes to cloud.example?' }).waitFor();
    expect(server.posts()).toEqual([]);
    await press('Send to cloud.example');
    await press('Try it');
    await page.getByText('The model answers.').waitFor();
    await expectAccessible(page, 'the model settings');

    // This desktop has no keychain.
    await expect(call(page, 'setModelKey', { key: 'key-0123456789' })).rejects.toThrow('No keychain');
    expect(JSON.stringify(contentsOf(home))).not.toContain('key-0123456789');
  });

  test('a key in the keychain reaches the server, and a keychain that never answers does not block a stop', async () => {
    const server = await scriptedServer((_, response) => sendCompletion(response, { content: 'Hello.' }));
    const app = await startApp(desktop, { home: makeHome({ model: server.model }).home });
    const page = await app.window();
    await app.electron.evaluate(({ safeStorage }) => {
      safeStorage.encryptStringAsync = async (text) => Buffer.from(`v11${text}`);
      safeStorage.decryptStringAsync = async (bytes) => ({
        result: String(bytes.subarray(3)),
        shouldReEncrypt: false,
      });
    });
    await call(page, 'setModelKey', { key: 'key-0123456789' });
    await call(page, 'checkModel');
    expect(server.posts().at(-1).headers.authorization).toBe('Bearer key-0123456789');

    await app.electron.evaluate(({ safeStorage }) => {
      safeStorage.decryptStringAsync = () => new Promise(() => undefined);
    });
    const stopped = expect(call(page, 'checkModel')).rejects.toThrow('You stopped it.');
    await until('the worker', async () => (await app.workers()).length > 0);
    await call(page, 'stopWork');
    await stopped;
  });

  test('the diary shows a dream as text and as fiction, and deletes it', async () => {
    const dream = 'I fold the <b>harbour</b> into my pocket and the gulls send an invoice.';
    const content = JSON.stringify({ passage: 1, feeling: 'anger', intensity: 0.9, dream });
    const server = await scriptedServer((_, response) => sendCompletion(response, { content }));
    const withModel = await startWithModel({ model: server.model });
    withModel.write('day.md', [FURIOUS]);
    await withModel.sleep();
    const { page, button } = await startReader(desktop, withModel.home.root);
    const press = (name: string) => button(name).click();

    await press('Looking back');
    await press('Diary');
    await page.getByText(dream).waitFor();
    await page.getByText('Fiction, written by a model').waitFor();
    await expectAccessible(page, 'the diary');
    await press('Delete this dream…');
    await press('Delete');
    await page.getByText('No dream yet').waitFor();
    expect(await call(page, 'diary', { day: localDate(withModel.timeOf(1, 12)) })).toBeNull();
  });
});
