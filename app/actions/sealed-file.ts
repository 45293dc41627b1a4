import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { LULL_MARK } from '../notes/lull-mark.ts';

const SEAL = /\n<!-- seal: (\w+) -->\n$/;

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Text that Lull will never read back as a note. */
export function marked(text: string): string {
  return `${LULL_MARK}\n\n${text}`;
}

/** Writes text with a closing checksum, by which Lull knows later that nobody has edited it. Null removes the file. */
export function replaceSealed(file: string, text: string | null): void {
  if (text === null) return rmSync(file, { force: true });
  const body = marked(text);
  writeFileAtomic.sync(file, `${body}\n<!-- seal: ${digest(body)} -->\n`);
}

/** Nothing is there, or only a file that Lull wrote and nobody has changed. */
export function isReplaceable(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) return false;
  const text = readFileSync(file, 'utf8');
  const seal = SEAL.exec(text);
  return seal !== null && seal[1] === digest(text.slice(0, seal.index));
}
