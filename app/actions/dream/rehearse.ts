import { setImmediate } from 'node:timers/promises';
import { addDays } from 'date-fns/addDays';
import type { Dismissal, Morning, ResonanceFragment, Verdict } from '../../contract/fragment.ts';
import { seededRandom } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { openJournal } from '../../journal/open.ts';
import type { Context } from '../context.ts';
import { requireNotes, withFolders } from '../read/folders.ts';
import { dismiss, promote } from '../review/verdicts.ts';
import { dreamEpisode } from './dream.ts';
import { embedFolders } from './embed.ts';
import { showMorning } from './rescore.ts';

const EPISODES_PER_NIGHT = 8;

export interface Rehearsal {
  readonly nights: number;
  readonly seed: number;
  /** Stands in for the user, to measure what verdicts teach. */
  readonly judge?: (
    fragment: ResonanceFragment,
  ) => { verdict: Verdict; dismissedAs: Dismissal | null } | null;
}

interface RehearsedMorning extends Pick<Morning, 'date' | 'quiet'> {
  readonly resonances: readonly ResonanceFragment[];
}

/** The first mornings that the folders would give, by the real episodes and mornings on a journal in memory. */
export async function rehearse(
  given: Omit<Context, 'journal'>,
  { nights, seed, judge }: Rehearsal,
  work: Work,
): Promise<{ mornings: RehearsedMorning[] }> {
  const startMs = given.now();
  const mornings: RehearsedMorning[] = [];
  const journal = openJournal(':memory:');
  const context: Context = { ...given, journal, now: () => addDays(startMs, mornings.length).getTime() };
  const episode = { trigger: 'idle', random: seededRandom(seed) };
  try {
    await withFolders(context, work, async (open, problems) => {
      const folders = requireNotes(open, problems);
      await embedFolders(context, folders, work);
      while (mornings.length < nights) {
        for (let count = 0; count < EPISODES_PER_NIGHT; count++)
          dreamEpisode(context, folders, episode, work);
        const { date, quiet, fragments } = showMorning(context, folders, false, work);
        const resonances = fragments.filter((fragment) => fragment.kind === 'resonance');
        for (const fragment of resonances) {
          const answer = judge?.(fragment);
          if (answer?.verdict === 'promoted') promote(context, { id: fragment.id });
          if (answer?.verdict === 'dismissed')
            dismiss(context, { id: fragment.id, why: answer.dismissedAs ?? undefined });
        }
        mornings.push({ date, quiet, resonances });
        work.report({ label: 'Rehearsing nights', done: mornings.length, total: nights });
        await setImmediate();
        work.signal.throwIfAborted();
      }
    });
    return { mornings };
  } finally {
    journal.close();
  }
}
