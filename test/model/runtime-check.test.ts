import { expect, onTestFinished, test, vi } from 'vitest';
import { checkRuntime } from '../../app/model/built-in.ts';
import { startLull } from '../support/lull.ts';
import { serve } from './support/scripted-server.ts';

// What the library does where its binary cannot be loaded.
vi.mock('node-llama-cpp', () => ({
  LlamaLogLevel: {},
  getLlama: () => Promise.reject(new Error('NoBinaryFoundError')),
}));

test('nothing is downloaded for a runtime that does not start', async () => {
  const hub = await serve((_, response) => response.writeHead(404).end());
  vi.stubEnv('HF_ENDPOINT', hub.origin);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(startLull().call('downloadModels')).rejects.toThrow(/runtime does not start.*NoBinaryFound/);
  expect(hub.seen).toEqual([]);
});

test("trying one's own file blames the runtime, and not the file", async () => {
  const lull = startLull({ settings: { model: { file: import.meta.filename } } });
  await expect(lull.call('checkModel')).rejects.toThrow(/^The built-in runtime does not start/);
});

test('a night names the runtime too', async () => {
  const lull = startLull({ settings: { model: { file: import.meta.filename } } });
  const { steps } = await lull.call('sleep', { trigger: 'asked' });
  expect(steps.find(({ status }) => status === 'failed').reason).toMatch(
    /^The built-in runtime does not start/,
  );
});

test.each([
  ['win32', true],
  ['darwin', false],
])('on %s the Visual C++ runtime is named: %s', async (platform, isNamed) => {
  const stub = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  const { message } = await checkRuntime()
    .catch((error) => error)
    .finally(() => stub.mockRestore());
  expect(message.includes('Visual C++')).toBe(isNamed);
});
