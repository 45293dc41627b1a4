import { dream as dreamAction, dreamEpisode } from '../../app/actions/dream/dream.ts';
import { DAY_MS } from '../../app/contract/dates.ts';
import { seededRandom } from '../../app/contract/random.ts';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { markLogWritten, staleLogDays } from '../../app/journal/cards/episodes.ts';
import { setRetired } from '../../app/journal/cards/resonances.ts';
import { setVerdict } from '../../app/journal/review/verdicts.ts';
import { openSession } from '../../app/runtime/session.ts';
import { seedJournal } from '../desktop/window/support/seed.ts';

const EPISODES_A_DAY = 8;
const MORNING_SIZE = 5;
const PROMOTED_SHARE = 0.35;
/** Enough for the 600 pairs that the journal keeps waiting. */
const MOST_DAYS_DREAMT = 25;

/**
 * Fills the journal of someone who let Lull dream at its cap and read every morning but today's. The pairs that they
 * saw are drawn by lot. Those that are waiting come from real episodes, so that they can be scored again.
 */
export async function simulateHistory(home: string, days: number) {
  const random = seededRandom(5);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;

  const counts = await seedJournal(home, ({ context, journal, folder, dream, show }) => {
    const { graph, passagesOf } = folder.corpus;
    const paths = graph.notes
      .slice(0, days * EPISODES_A_DAY * 9)
      .filter((_, note) => passagesOf(note).some(({ role }) => role === 'prose'))
      .map(({ path }) => path);
    const plan = () => {
      const [from, between] = [pick(paths), pick(paths)];
      const to = paths.at(paths.indexOf(from) - 1 - Math.floor(random() * (paths.length - 1)))!;
      return { notes: [from, between, to], lane: pick(['near', 'far'] as const) };
    };
    const counts = { pairs: 0, promoted: 0, waiting: 0 };
    const folders = [folder];
    for (let daysAgo = Math.min(days, MOST_DAYS_DREAMT); daysAgo > 0; daysAgo--) {
      const then = { ...context, now: () => Date.now() - daysAgo * DAY_MS };
      for (let episode = 0; episode < EPISODES_A_DAY; episode++)
        counts.waiting += dreamEpisode(then, folders, { trigger: 'idle', random }, unwatched).length;
    }
    const lastDreamt = journal.prepare('SELECT max(id) FROM fragments').pluck().get();

    for (let daysAgo = days; daysAgo > 0; daysAgo--) {
      const atMs = Date.now() - daysAgo * DAY_MS;
      const episodes = daysAgo > MOST_DAYS_DREAMT ? EPISODES_A_DAY : 2;
      const ids = Array.from({ length: episodes }, () => dream([plan(), plan(), plan()], atMs)).flat();
      counts.pairs += ids.length;
      const shown = ids.splice(0, MORNING_SIZE);
      show(shown, atMs);
      for (const id of shown) {
        const verdict = random() < PROMOTED_SHARE ? 'promoted' : 'dismissed';
        setVerdict(journal, id, { verdict, dismissedAs: null, remark: null, judgedMs: atMs });
        if (verdict === 'promoted') counts.promoted++;
      }
      for (const id of ids) setRetired(journal, id, 'faded');
    }
    // Pairs fade because they are the weakest.
    journal.prepare('UPDATE fragments SET score = 0 WHERE id > ?').run(lastDreamt);
    // Lull would have written each day's dream-log on that day.
    for (const date of staleLogDays(journal, null)) markLogWritten(journal, date, null);
    return counts;
  });

  const session = openSession(homeAt(home));
  await dreamAction(session.context(), { trigger: 'idle', seed: 1 }, unwatched).finally(session.close);
  return counts;
}
