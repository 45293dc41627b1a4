import type { Home } from '../actions/context.ts';
import { codeOf, LullError } from '../contract/errors.ts';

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
