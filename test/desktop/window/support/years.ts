import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY_MS } from '../../../../app/contract/dates.ts';
import { seededRandom } from '../../../../app/contract/random.ts';
import { markLogWritten, staleLogDays } from '../../../../app/journal/cards/episodes.ts';
import { setRetired } from '../../../../app/journal/cards/resonances.ts';
import { setVerdict } from '../../../../app/journal/review/verdicts.ts';
import { seedJournal } from './seed.ts';

const NOTES = 2000;
const EPISODES_A_DAY = 8;
const MORNING_SIZE = 5;
const PROMOTED_SHARE = 0.35;
/** The pairs of this many last days are still waiting: about the 600 that the journal keeps. */
const WAITING_DAYS = 30;
const SYLLABLES = 'al bri cor dun el fen gar hol is kel lor mar nor os pel ran sel tor ul ven'.split(' ');

/** A vault of made-up words, and the journal of someone who let Lull dream at its cap and read every morning. */
export async function simulateYears(root: string, years: number) {
  const random = seededRandom(5);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
  const word = () => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
  const words = (amount: number) => Array.from({ length: amount }, word).join(' ');

  const [home, notes] = [join(root, 'data'), join(root, 'notes')];
  for (const folder of [home, notes]) mkdirSync(folder);
  const titles = [...new Set(Array.from({ length: NOTES }, () => words(2)))];
  const paths = titles.map((title) => `${title}.md`);
  for (const path of paths) writeFileSync(join(notes, path), `${words(36)}.\n\nAfter [[${pick(titles)}]].\n`);
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ notes: [notes] }));

  const counts = await seedJournal(home, ({ journal, dream, show }) => {
    const plan = () => {
      const [from, between] = [pick(paths), pick(paths)];
      const to = paths.at(paths.indexOf(from) - 1 - Math.floor(random() * (paths.length - 1)))!;
      return { notes: [from, between, to], lane: pick(['near', 'far'] as const) };
    };
    const counts = { mornings: 0, pairs: 0, promoted: 0 };
    for (let daysAgo = Math.round(years * 365); daysAgo >= 0; daysAgo--) {
      const atMs = Date.now() - daysAgo * DAY_MS;
      const ids = Array.from({ length: EPISODES_A_DAY }, () => dream([plan(), plan(), plan()], atMs)).flat();
      counts.pairs += ids.length;
      // Today's morning is left for the window to assemble.
      if (daysAgo === 0) break;

      const shown = ids.splice(0, MORNING_SIZE);
      show(shown, atMs);
      counts.mornings++;
      for (const id of shown) {
        const verdict = random() < PROMOTED_SHARE ? 'promoted' : 'dismissed';
        setVerdict(journal, id, { verdict, dismissedAs: null, remark: null, judgedMs: atMs });
        if (verdict === 'promoted') counts.promoted++;
      }
      if (daysAgo > WAITING_DAYS) for (const id of ids) setRetired(journal, id, 'faded');
    }
    // Lull would have written each day's dream-log on that day.
    for (const date of staleLogDays(journal, null)) markLogWritten(journal, date, null);
    return counts;
  });
  return { home, counts, someWord: word() };
}
