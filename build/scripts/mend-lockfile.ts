/**
 * better-sqlite3 comes compiled, and says so with `gypfile: false`. npm leaves that out whenever it writes the
 * lockfile, and a version that lacks `allowScripts`, such as 10, then asks for Python and a compiler (npm/cli#9837).
 * It does read the key from there, so this puts it back.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const LOCKFILE = 'package-lock.json';

export function mendLockfile(): void {
  if (!existsSync(LOCKFILE)) return;
  const text = readFileSync(LOCKFILE, 'utf8');
  const mended = text.replace(
    /("node_modules\/better-sqlite3": \{(\s+))(?="version")/,
    '$1"gypfile": false,$2',
  );
  if (mended !== text) writeFileSync(LOCKFILE, mended);
}
