import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { codeOf, LullError } from '../contract/errors.ts';

/** The places in the data folder. */
export interface Home {
  readonly root: string;
  readonly journalFile: string;
  readonly settingsFile: string;
  readonly neverFile: string;
  readonly backupsFolder: string;
  readonly dreamsFolder: string;
  readonly indexFolder: string;
  readonly logsFolder: string;
  readonly modelsFolder: string;
  readonly promptsFolder: string;
}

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
    modelsFolder: join(root, 'models'),
    promptsFolder: join(root, 'prompts'),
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

/** Turns what the disk and SQLite say into a line for the user. Any other error is given back as it is. */
export function explained(error: unknown, { root }: Home): unknown {
  const code = codeOf(error) ?? '';
  const path =
    error instanceof Error && 'path' in error && typeof error.path === 'string' ? error.path : root;
  const because = (message: string): LullError => new LullError(message, { cause: error });

  if (/^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)$/.test(code)) {
    return because(`The disk that holds ${path} is full. Nothing was lost; free some space and try again.`);
  }
  if (!path.startsWith(root)) return error;
  if (/^(SQLITE_READONLY|SQLITE_CANTOPEN|EROFS|EACCES|EPERM|ENOTDIR|EEXIST)/.test(code)) {
    return because(
      `Lull cannot write to its data folder, ${root}. Make it writable, or set LULL_HOME to another.`,
    );
  }
  if (code.startsWith('SQLITE_IOERR'))
    return because(`The disk that holds ${root} reported an error (${code}).`);
  if (code.startsWith('SQLITE_BUSY'))
    return because('Another program is keeping the journal busy. Try again.');
  return error;
}
