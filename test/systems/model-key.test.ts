import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createModelKey } from '../../app/desktop/model-key.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { scratchFolder } from '../support/scratch.ts';

const KEY = 'key-0123456789';
const ORIGIN = 'https://models.example';

/**
 * `safeStorage`, as its documentation and source have it. What it encrypts begins with `v10`, or on Linux with `v11`
 * under a keyring. Without a keychain every call fails, but for the asynchronous ones on Linux: those fall back on a
 * fixed password.
 */
function fakeKeychain(platform: string, version: number) {
  const state = { isThere: true, generation: 0, blockingCalls: 0 };
  function encrypt(text: string, hasFallback = false) {
    if (!state.isThere && !hasFallback) throw new Error('Encryption is not available.');
    const prefix = platform === 'linux' && state.isThere ? 'v11' : 'v10';
    return Buffer.concat([Buffer.from(prefix + state.generation), Buffer.from(text).reverse()]);
  }
  function decrypt(bytes: Buffer) {
    if (!state.isThere) throw new Error('Decryption is not available.');
    return Buffer.from(bytes.subarray(4)).reverse().toString();
  }
  const keychain = {
    encryptString: (text: string) => (state.blockingCalls++, encrypt(text)),
    decryptString: (bytes: Buffer) => (state.blockingCalls++, decrypt(bytes)),
    ...(version >= 45 && {
      encryptStringAsync: async (text: string) => encrypt(text, platform === 'linux'),
      decryptStringAsync: async (bytes: Buffer) => ({
        result: decrypt(bytes),
        shouldReEncrypt: Number(bytes.toString('latin1', 3, 4)) < state.generation,
      }),
    }),
  };
  return { keychain, state };
}

function setUp(platform: NodeJS.Platform, version: number) {
  const home = homeAt(scratchFolder());
  const useServer = (origin: string) =>
    writeFileSync(home.settingsFile, JSON.stringify({ model: { url: `${origin}/v1`, name: 'any' } }));
  useServer(ORIGIN);
  const { keychain, state } = fakeKeychain(platform, version);
  const file = join(home.root, 'model-key.json');
  return { modelKey: createModelKey(home, keychain, platform), keychain, state, file, useServer };
}

describe.each(['win32', 'darwin', 'linux'] as const)('on %s', (platform) => {
  describe.each([41, 45])('with Electron %i', (version) => {
    it('keeps a key for its own server, and blocks only where it must', async () => {
      const { modelKey, state, useServer } = setUp(platform, version);
      await modelKey.store(KEY);
      expect(await modelKey.read()).toBe(KEY);
      expect(state.blockingCalls > 0).toBe(version === 41);
      useServer('https://other.example');
      expect([modelKey.isStored(), await modelKey.read()]).toEqual([false, null]);
    });

    it('reads the key that Lull 0.1.0 stored', async () => {
      const { modelKey, keychain, file } = setUp(platform, version);
      const encrypted = keychain.encryptString(KEY).toString('base64');
      writeFileSync(file, JSON.stringify({ origin: ORIGIN, encrypted }));
      expect(await modelKey.read()).toBe(KEY);
    });

    it('saves nothing without a keychain', async () => {
      const { modelKey, state, file } = setUp(platform, version);
      state.isThere = false;
      await expect(modelKey.store(KEY)).rejects.toThrow('No keychain');
      expect(existsSync(file)).toBe(false);
    });
  });
});

it('keeps the key while the keychain is locked', async () => {
  const { modelKey, state } = setUp('darwin', 45);
  await modelKey.store(KEY);
  state.isThere = false;
  await expect(modelKey.read()).rejects.toThrow('not available');
  state.isThere = true;
  expect(await modelKey.read()).toBe(KEY);
});

it('encrypts the key afresh when the keychain asks for that', async () => {
  const { modelKey, state, file } = setUp('darwin', 45);
  await modelKey.store(KEY);
  const before = readFileSync(file, 'utf8');
  state.generation += 1;
  expect(await Promise.all([modelKey.read(), modelKey.read()])).toEqual([KEY, KEY]);
  expect(readFileSync(file, 'utf8')).not.toBe(before);
});

it('gives no key to a server that was chosen while the keychain was asking', async () => {
  const { modelKey, useServer } = setUp('darwin', 45);
  await modelKey.store(KEY);
  const reading = modelKey.read();
  useServer('https://other.example');
  expect(await reading).toBeNull();
});
