import { appendFileSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DAY_MS, HOUR_MS } from '../../app/contract/dates.ts';
import { startLull } from '../support/lull.ts';
import { backdate, sampleNotes } from '../support/scratch.ts';

/** Paragraphs that the sample notes have an answer to, and one that they have none to. */
export const ON_GLUE =
  'A little steam freed the violin’s neck and left the wood unharmed, though I had taken it for permanent.';
export const ON_SEEDLINGS =
  'The seedlings on the windowsill are tall and soft, and I doubt their stems would survive a breezy night outside.';
export const ON_NOTHING =
  'Renewed the passport and booked two ferry crossings to Rotterdam for the trade exhibition.';
export const QUESTION = 'Should a fix be permanent, or easy to undo at the next repair?';

export function backdateAll(notes: string, days: number) {
  for (const path of readdirSync(notes, { recursive: true }))
    backdate(join(notes, path), Date.now() - days * DAY_MS);
}

/** Lull over sample notes that were written 250 days ago, and have been read once. */
export async function startWriter(settings = {}) {
  const notes = sampleNotes();
  backdateAll(notes, 250);
  const lull = startLull({ notes, settings });
  await lull.call('refresh');
  let savedMs = Date.now() - DAY_MS;
  return {
    ...lull,
    /** Adds a paragraph to a note, which need not exist. Each is saved an hour after the last, unless told when. */
    write(path: string, paragraph: string, atMs = (savedMs += HOUR_MS)) {
      mkdirSync(dirname(join(notes, path)), { recursive: true });
      appendFileSync(join(notes, path), `\n${paragraph}\n`);
      backdate(join(notes, path), atMs);
    },
    async nextMorning() {
      lull.passDays(1);
      return (await lull.morning()).fragments;
    },
  };
}

export const answersIn = (fragments) => fragments.filter(({ foundBy }) => foundBy === 'writing');
