import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SafeStorage } from 'electron';
import { z } from 'zod';
import { LullError } from '../contract/errors.ts';
import type { Home } from '../home/data-folder.ts';
import { removeFile, replaceFile } from '../home/files.ts';
import { readSettings } from '../home/settings-file.ts';

/** Electron 41 has only the blocking calls, and 45 deprecates them. The new ones read what the old ones wrote. */
type Keychain = Pick<SafeStorage, 'encryptString' | 'decryptString'> &
  Partial<Pick<SafeStorage, 'encryptStringAsync' | 'decryptStringAsync'>>;

/** On Linux without a keyring, Electron encrypts with a password that everybody knows. Only this prefix tells. */
const KNOWN_PASSWORD = 'v10';

/** A key is kept with its server, so that a change of address never sends it to another. */
const storedKeySchema = z.object({ origin: z.string(), encrypted: z.base64() });

/** The key for the model server in the settings, encrypted by the system's keychain. */
export interface ModelKey {
  readonly isStored: () => boolean;
  /** Null if there is none for this server. The system may first ask the user to unlock the keychain. */
  readonly read: () => Promise<string | null>;
  readonly store: (key: string) => Promise<void>;
  readonly remove: () => void;
}

export function createModelKey(home: Home, keychain: Keychain, platform: NodeJS.Platform): ModelKey {
  const file = join(home.root, 'model-key.json');

  function serverOrigin(): string | null {
    const { model } = readSettings(home.settingsFile);
    return model !== null && 'url' in model ? new URL(model.url).origin : null;
  }

  function stored(): string | null {
    if (!existsSync(file)) return null;
    const { origin, encrypted } = storedKeySchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    return origin === serverOrigin() ? encrypted : null;
  }

  function save(origin: string | null, encrypted: string): void {
    replaceFile(file, JSON.stringify({ origin, encrypted }), { mode: 0o600 });
  }

  /** Null where no keychain protects it. */
  async function encrypt(key: string): Promise<string | null> {
    try {
      const bytes = await (keychain.encryptStringAsync?.(key) ?? keychain.encryptString(key));
      const isExposed = platform === 'linux' && bytes.toString('latin1').startsWith(KNOWN_PASSWORD);
      return isExposed ? null : bytes.toString('base64');
    } catch {
      return null;
    }
  }

  async function read(): Promise<string | null> {
    const encrypted = stored();
    if (encrypted === null) return null;
    const bytes = Buffer.from(encrypted, 'base64');
    const { result, shouldReEncrypt } = (await keychain.decryptStringAsync?.(bytes)) ?? {
      result: keychain.decryptString(bytes),
    };
    const renewed = shouldReEncrypt ? await encrypt(result) : null;
    // While the keychain was asking, the user may have removed the key or chosen another server.
    if (stored() !== encrypted) return read();
    if (renewed !== null) save(serverOrigin(), renewed);
    return result;
  }

  async function store(key: string): Promise<void> {
    const origin = serverOrigin();
    if (origin === null) throw new LullError('Choose the server first, and then give its key.');
    const encrypted = await encrypt(key);
    if (encrypted === null)
      throw new LullError('No keychain is available, so the key was not saved. Set LULL_MODEL_KEY instead.');
    save(origin, encrypted);
  }

  return { isStored: () => stored() !== null, read, store, remove: () => removeFile(file) };
}
