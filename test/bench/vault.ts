import { appendFileSync, cpSync, globSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { generateVault } from './generate-vault.ts';

/** The index reads a file again for as long as it is younger than this. */
const SETTLING_MS = 2000;

export interface Vault {
  readonly name: string;
  readonly notes: string;
  /** A folder for anything else. */
  readonly scratch: string;
  /** Adds a paragraph to a note, in the words of another, so that it has an answer. Gives that paragraph. */
  readonly write: () => string;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** `subject` is a number of notes to generate, or a folder to copy. */
export async function withVault<T>(
  subject: string,
  use: (vault: Vault) => Promise<T>,
  generate = generateVault,
) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lull-bench-')));
  const notes = join(scratch, 'notes');
  const isCount = /^\d+$/.test(subject);
  let written = 0;

  function write() {
    const files = globSync(['**/*.md', '.claude/**/*.md'], { cwd: notes }).sort();
    const wordsAt = (at: number) =>
      readFileSync(join(notes, files.at(-at % files.length)), 'utf8').match(/\p{L}+/gu) ?? [];
    written += 1;
    const paragraph = `${wordsAt(written * 7)
      .slice(-40)
      .reverse()
      .join(' ')}.`;
    appendFileSync(join(notes, files[(written * 7) % files.length]), `\n${paragraph}\n`);
    return paragraph;
  }

  try {
    if (isCount) generate(notes, Number(subject));
    else cpSync(subject, notes, { recursive: true, preserveTimestamps: true });
    await delay(SETTLING_MS);
    const name = isCount ? Number(subject).toLocaleString('en') : subject;
    return await use({ name, notes, scratch, write });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
