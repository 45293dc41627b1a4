import { lstatSync, readdirSync, renameSync, rmSync, type Dirent, type RmOptions } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf } from '../contract/errors.ts';

// File operations that need more care on Windows than `node:fs` takes.

const PAUSES_MS = [20, 50, 100, 250, 500, 1000];

/** Windows refuses to move, replace or delete a file while another program has it open. */
export function isHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test(codeOf(error) ?? '');
}

/** Virus scanners and the search indexer hold each new file for a moment. */
function onceFree(change: () => void): void {
  for (const pauseMs of PAUSES_MS) {
    try {
      return change();
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      // Sleeps. The callers are inside transactions, which cannot await.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
  change();
}

export function moveFile(from: string, to: string): void {
  onceFree(() => renameSync(from, to));
}

/** One that is not there is no error. */
export function removeFile(path: string, options?: RmOptions): void {
  onceFree(() => rmSync(path, { force: true, ...options }));
}

/** Writes a file whole or not at all. */
export function replaceFile(file: string, text: string, options?: { readonly mode: number }): void {
  onceFree(() => writeFileAtomic.sync(file, text, options));
}

export type FolderEntry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** On Windows, `readdir` calls every reparse point a link, and all that OneDrive holds is one. `lstat` knows better. */
export function listEntries(folder: string): FolderEntry[] {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => {
    if (!entry.isSymbolicLink()) return entry;
    try {
      return Object.assign(lstatSync(join(folder, entry.name)), { name: entry.name });
    } catch {
      // Whoever follows it as a link meets the same error, and reports it.
      return entry;
    }
  });
}
