import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { SENTENCE_MODELS } from '../../app/model/sentences/catalog.ts';
import type { Worker } from '../../app/runtime/jobs/protocol.ts';
import { laptop } from './loop-support.ts';

/** The loop with real dreams, and a worker for `embed` that works until it is told to stop or to finish. */
function withEmbedder({ hasModel = true } = {}) {
  const world = laptop();
  const { name, weights, tokenizer } = SENTENCE_MODELS.english;
  mkdirSync(join(world.home.modelsFolder, name), { recursive: true });
  for (const { file } of hasModel ? [weights, tokenizer] : [])
    writeFileSync(join(world.home.modelsFolder, name, basename(file)), '');
  const [runs, stops] = [[], []];
  let reply = (message: unknown) => void message;
  const standIn = (): Worker => {
    let exit = () => {};
    return {
      send(message) {
        if (message.type === 'run') return void runs.push(message.input.seconds ?? 'unlimited');
        stops.push(message.reason);
        reply({ type: 'reply', reply: { ok: false, message: message.reason } });
      },
      onMessage: (listener) => (reply = listener),
      onExit: (listener) => (exit = listener),
      kill: () => exit(),
    };
  };
  const lull = world.start((job) => (job === 'embed' ? standIn() : undefined));
  async function finish(notesLeft: number) {
    reply({ type: 'reply', reply: { ok: true, value: { notesLeft } } });
    await vi.waitUntil(() => lull.jobs.running().length === 0);
  }
  return { ...world, lull, runs, stops, finish };
}

it('embeds after the first dream of an absence, stops on the return, and resumes until it is done', async () => {
  const { lull, pass, runs, stops, finish } = withEmbedder();
  await pass(14, 'away', lull);
  expect(runs).toEqual([]);
  await pass(4, 'away', lull);
  expect([lull.episodes(), runs]).toEqual([1, ['unlimited']]);
  await pass(1, 'typing', lull);
  expect(stops).toEqual(['You came back.']);

  await pass(17, 'away', lull);
  expect(runs).toEqual(['unlimited', 'unlimited']);
  await finish(0);
  await pass(2, 'away', lull);
  expect(runs).toHaveLength(2);
  expect(lull.status().state).not.toBe('trouble');
});

it('works only for a few seconds on battery, and does the rest on mains', async () => {
  const { lull, pass, machine, runs, stops, finish } = withEmbedder();
  machine.power = 'battery';
  await pass(18, 'away', lull);
  expect(runs).toEqual([3]);
  await finish(500);
  await pass(2, 'away', lull);
  expect(runs).toEqual([3]);

  machine.power = 'mains';
  await pass(1, 'away', lull);
  expect(runs).toEqual([3, 'unlimited']);
  machine.power = 'battery';
  await pass(1, 'away', lull);
  expect(stops).toEqual(['The machine is on battery.']);
});

it('starts no worker without a model', async () => {
  const { lull, pass, runs } = withEmbedder({ hasModel: false });
  await pass(18, 'away', lull);
  expect([lull.episodes(), runs]).toEqual([1, []]);
});
