import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.ts';

export const AGENT = join(import.meta.dirname, 'agent.js');

/** A real program to send checks to. `started` gives what it saw, or null if it never ran. */
export function localAgent() {
  const record = join(scratchFolder(), 'record.json');
  return {
    command: (answer: string) => `"${process.execPath}" "${AGENT}" "${record}" ${answer}`,
    started: () => (existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : null),
  };
}
