import { join } from 'node:path';

/** A file that ships with Lull. This source file and every bundle lie two folders below the package's root. */
export function packageFile(path: string): string {
  return join(import.meta.dirname, '..', '..', path);
}
