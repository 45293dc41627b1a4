import { hash, randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { bytesHere, downloadFiles } from '../../app/model/download.ts';
import { SENTENCE_MODELS } from '../../app/model/sentences/catalog.ts';
import { startLull } from '../support/lull.ts';
import { scratchFolder } from '../support/scratch.ts';
import { pretendDownloaded } from './support/real-models.ts';
import { serve } from './support/scripted-server.ts';

const WEIGHTS = randomBytes(200_000);
const FILE = { repository: 'maker/model', file: 'model.gguf' };
const FACTS = { 'x-linked-size': WEIGHTS.length, 'x-linked-etag': `"${hash('sha256', WEIGHTS)}"` };

/** Like the hub, it states a file's facts while it redirects to the storage. */
async function startHub({
  facts = FACTS,
  takesRanges = true,
  send = (bytes, response) => response.end(bytes),
} = {}) {
  const hub = await serve(({ path, headers }, response) => {
    if (path !== '/storage') return response.writeHead(302, { ...facts, location: '/storage' }).end();
    const from = takesRanges ? parseInt(headers.range.slice('bytes='.length)) : 0;
    send(WEIGHTS.subarray(from), response.writeHead(takesRanges ? 206 : 200));
  });
  const ranges = () => hub.seen.filter(({ path }) => path === '/storage').map(({ headers }) => headers.range);
  return {
    ...hub,
    ranges,
    download: (folder, work = unwatched) => downloadFiles(hub.origin, [FILE], folder, work),
  };
}

const isWhole = (folder) => readFileSync(join(folder, FILE.file)).equals(WEIGHTS);

function lullAt(hub: { origin: string }) {
  vi.stubEnv('HF_ENDPOINT', hub.origin);
  onTestFinished(() => void vi.unstubAllEnvs());
  return startLull();
}

test('one call fetches the default model, with no embedding file, and puts it to use', async () => {
  const hub = await startHub();
  const lull = lullAt(hub);
  pretendDownloaded(lull.home.root, 'english');
  await lull.call('downloadModels');

  const { model } = await lull.call('settings');
  expect(Object.keys(model)).toEqual(['file']);
  expect(readFileSync(model.file).equals(WEIGHTS)).toBe(true);
  expect((await lull.call('modelStatus')).offer.bytesHere).toBe(WEIGHTS.length);
  await lull.call('downloadModels');
  expect(hub.ranges()).toHaveLength(1);
});

test('a missing sentence model follows it, and is held to its own checksum whatever the hub states', async () => {
  const other = randomBytes(SENTENCE_MODELS.english.tokenizer.pinned.bytes);
  const lull = lullAt(
    await serve(({ path }, response) => {
      const bytes = path.endsWith('.gguf') ? WEIGHTS : other;
      response.writeHead(200, { 'content-length': bytes.length, etag: hash('sha256', bytes) }).end(bytes);
    }),
  );
  await expect(lull.call('downloadModels')).rejects.toThrow('tokenizer.json did not match its checksum');
  expect(await lull.call('modelStatus')).toMatchObject({
    name: expect.stringContaining('Qwen'),
    sentenceModels: { installed: [], offer: { kind: 'english' } },
  });
});

test.each([true, false])('a stopped download goes on (the server takes ranges: %s)', async (takesRanges) => {
  const folder = scratchFolder();
  const stop = new AbortController();
  const stalling = await startHub({ send: (bytes, response) => response.write(bytes.subarray(0, 50_000)) });
  const progress = [];
  const stopped = stalling.download(folder, { signal: stop.signal, report: (step) => progress.push(step) });
  await expect.poll(() => bytesHere(folder, FILE), { timeout: 30_000 }).toBe(50_000);
  stop.abort();
  await expect(stopped).rejects.toThrow();
  expect(progress.at(-1)).toMatchObject({ done: 50_000, total: WEIGHTS.length });
  expect(readdirSync(folder)).toEqual(['model.gguf.part']);

  const hub = await startHub({ takesRanges });
  await hub.download(folder);
  expect(hub.ranges()).toEqual(['bytes=50000-']);
  expect(isWhole(folder)).toBe(true);
});

test('a download that breaks off says so', async () => {
  const hub = await startHub({
    send: (bytes, response) => response.write(bytes.subarray(0, 9), () => response.destroy()),
  });
  await expect(hub.download(scratchFolder())).rejects.toThrow(
    /(broke off|could not be reached) \(other side closed\)/,
  );
});

test('a file that fails its checksum is deleted, and the next try starts afresh', async () => {
  const folder = scratchFolder({ 'model.gguf.part': 'from another version' });
  const hub = await startHub();
  await expect(hub.download(folder)).rejects.toThrow(/did not match its checksum/);
  expect(readdirSync(folder)).toEqual([]);
  await hub.download(folder);
  expect(isWhole(folder)).toBe(true);
});

test.each([
  [{ 'x-linked-size': 5 }, /gave no checksum/],
  [{ ...FACTS, 'x-linked-size': 10 ** 15 }, /is free in/],
])('nothing is fetched with the facts %j', async (facts, reason) => {
  const hub = await startHub({ facts });
  await expect(hub.download(scratchFolder())).rejects.toThrow(reason);
  expect(hub.ranges()).toEqual([]);
});
