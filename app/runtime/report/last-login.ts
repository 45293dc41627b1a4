/** Only the app can ask the system about its login item, so it leaves the answer for the command's report. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { loginSchema, type Login } from '../../contract/calls/shell.ts';
import type { Home } from '../../home/data-folder.ts';

const lastLoginSchema = loginSchema.extend({ atMs: z.number() });

const fileIn = (home: Home): string => join(home.logsFolder, 'login.json');

export function rememberLogin(home: Home, login: Login): Login {
  try {
    mkdirSync(home.logsFolder, { recursive: true });
    writeFileSync(fileIn(home), JSON.stringify({ ...login, atMs: Date.now() }), { mode: 0o600 });
  } catch {
    // A full disk must not keep the user from the login item.
  }
  return login;
}

export function lastLogin(home: Home): z.infer<typeof lastLoginSchema> | null {
  try {
    return lastLoginSchema.parse(JSON.parse(readFileSync(fileIn(home), 'utf8')));
  } catch {
    return null;
  }
}
