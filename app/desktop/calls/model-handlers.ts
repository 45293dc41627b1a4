import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dialog, safeStorage } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import type { modelShellCalls } from '../../contract/calls/model.ts';
import { LullError } from '../../contract/errors.ts';
import type { Home } from '../../home/data-folder.ts';
import { readSettings } from '../../home/settings-file.ts';
import type { Handlers } from '../shell.ts';

/** A key is kept with its server, so that a change of address never sends it to another. */
const storedKeySchema = z.object({ origin: z.string(), encrypted: z.base64() });

const keyFile = (home: Home): string => join(home.root, 'model-key.json');

function serverOrigin(home: Home): string | null {
  const { model } = readSettings(home.settingsFile);
  return model !== null && 'url' in model ? new URL(model.url).origin : null;
}

function storedKey(home: Home): Buffer | null {
  if (!existsSync(keyFile(home))) return null;
  const { origin, encrypted } = storedKeySchema.parse(JSON.parse(readFileSync(keyFile(home), 'utf8')));
  return origin === serverOrigin(home) ? Buffer.from(encrypted, 'base64') : null;
}

function storeKey(home: Home, key: string): void {
  const origin = serverOrigin(home);
  if (origin === null) throw new LullError('Choose the server first, and then give its key.');
  // Without a keyring, Electron on Linux would encrypt with a password that everybody knows.
  const hasKeychain =
    process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text';
  if (!hasKeychain || !safeStorage.isEncryptionAvailable()) {
    throw new LullError('No keychain is available, so the key was not saved. Set LULL_MODEL_KEY instead.');
  }
  const encrypted = safeStorage.encryptString(key).toString('base64');
  writeFileAtomic.sync(keyFile(home), JSON.stringify({ origin, encrypted }), { mode: 0o600 });
}

/** What the worker of a model job needs beside the app's own environment. */
export function workerEnvironment(home: Home): Record<string, string> {
  try {
    const encrypted = storedKey(home);
    return encrypted === null ? {} : { LULL_MODEL_KEY: safeStorage.decryptString(encrypted) };
  } catch {
    // With a locked keychain the job goes on without the key, and the server's refusal is recorded as its reason.
    return {};
  }
}

export function modelShellHandlers(home: Home): Handlers<typeof modelShellCalls> {
  return {
    async chooseModelFile({ title }) {
      const filters = [{ name: 'GGUF models', extensions: ['gguf'] }];
      const { filePaths } = await dialog.showOpenDialog({ title, filters, properties: ['openFile'] });
      return filePaths[0] ?? null;
    },
    modelKeySource() {
      if (storedKey(home) !== null) return 'keychain';
      return process.env.LULL_MODEL_KEY ? 'environment' : null;
    },
    setModelKey({ key }) {
      if (key === null) rmSync(keyFile(home), { force: true });
      else storeKey(home, key);
    },
  };
}
