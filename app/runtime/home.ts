import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Home } from '../actions/context.ts';

export function homeAt(root: string): Home {
  return {
    root,
    journalFile: join(root, 'journal.sqlite'),
    settingsFile: join(root, 'settings.json'),
    neverFile: join(root, 'never.json'),
    backupsFolder: join(root, 'backups'),
    dreamsFolder: join(root, 'dreams'),
    indexFolder: join(root, 'index'),
    logsFolder: join(root, 'logs'),
  };
}

export function findHome(): Home {
  return homeAt(resolve(process.env.LULL_HOME || envPaths('Lull', { suffix: '' }).data));
}

const OWNER_ONLY = 0o700;
const OTHERS = 0o077;
/** Marks a folder that is meant to be shared, such as `/tmp`, which must not be closed to everybody else. */
const STICKY = 0o1000;

/** Makes the data folder, and makes it the user's alone. On Windows the profile's own permissions do that. */
export function prepareHome({ root }: Home): void {
  mkdirSync(root, { recursive: true, mode: OWNER_ONLY });
  const { mode, uid } = statSync(root);
  if (mode & OTHERS && !(mode & STICKY) && uid === process.getuid?.()) chmodSync(root, mode & OWNER_ONLY);
}
