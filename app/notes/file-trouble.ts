import type { Stats } from 'node:fs';
import { codeOf } from '../contract/errors.ts';

export const IN_THE_CLOUD = 'in the cloud, and not downloaded to this computer';
export const BROKEN_LINK = 'a link to something that is not there';

/** NTFS and several Linux file systems keep a file this small in its directory record, with no blocks. */
const INLINE_BYTES = process.platform === 'darwin' ? 0 : 1024;

/** A cloud placeholder has a size and no blocks. Reading it would start a download. */
export function isPlaceholder({ size, blocks }: Pick<Stats, 'size' | 'blocks'>): boolean {
  return blocks === 0 && size > INLINE_BYTES;
}

/** Why a file or folder could not be read, in a few words. */
export function troubleOf(error: unknown): string {
  const code = codeOf(error);
  if (code === 'EACCES' || code === 'EPERM') return 'permission denied';
  if (code === 'ENOENT') return 'not found';
  if (code === 'EDEADLK') return IN_THE_CLOUD;
  return `could not be read (${code ?? 'unknown error'})`;
}
