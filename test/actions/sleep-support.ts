import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../app/contract/dates.ts';
import { unwatched } from '../../app/contract/work.ts';
import { sleep } from '../../app/sleep/night/sleep.ts';
import { startLull } from '../support/lull.ts';
import { backdate, sampleNotes } from '../support/scratch.ts';

export const FURIOUS = 'He took the credit for my work again. I am shaking with rage.';

/** Lull over the sample notes, which were written long ago and have been read once. Its clock shows noon. */
export async function startWithModel(settings: object) {
  const notes = sampleNotes();
  const longAgo = Date.now() - 90 * DAY_MS;
  for (const path of readdirSync(notes, { recursive: true })) backdate(join(notes, path), longAgo);
  const lull = startLull({ notes, settings });
  await lull.call('refresh');

  /** An hour of the day so many days before the real today. */
  const timeOf = (daysAgo: number, hour: number) => {
    const time = new Date();
    time.setDate(time.getDate() - daysAgo);
    return time.setHours(hour, 0, 0, 0);
  };
  return {
    ...lull,
    timeOf,
    /** Adds paragraphs to a note, as if at that time. */
    write(path: string, paragraphs: string[], atMs = timeOf(1, 15)) {
      appendFileSync(join(notes, path), paragraphs.map((text) => `\n${text}\n`).join(''));
      backdate(join(notes, path), atMs);
    },
    sleep: (input = {}, work = unwatched) =>
      sleep(lull.session.context(), { trigger: 'asked', ...input }, work),
  };
}

export function outcomeOf({ steps }, step: string) {
  const { status, reason } = steps.find(({ name }) => name === step);
  return reason ? `${status}: ${reason}` : status;
}
