import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../contract/errors.ts';
import type { Input, Output } from '../contract/ipc.ts';
import { seededRandom } from '../contract/random.ts';
import type { Work } from '../contract/work.ts';
import { readResonances } from '../journal/fragments.ts';
import { recordRun } from '../journal/runs.ts';
import { backUpIfDue } from './back-up.ts';
import type { Context } from './context.ts';
import { writeDreamLogs } from './dream-logs.ts';
import { dreamEpisode, RESONANCES_PER_EPISODE } from './episode.ts';
import { requireNotes, withFolders, type OpenFolder } from './folders.ts';
import { canFillMorning } from './morning.ts';

async function dreamEpisodes(
  context: Context,
  folders: readonly OpenFolder[],
  { trigger, fill, seed = randomInt(2 ** 31) }: Input<'dream'>,
  work: Work,
): Promise<Output<'dream'>> {
  const random = seededRandom(seed);
  const fewest = context.settings.morningSize / RESONANCES_PER_EPISODE;
  const ids: number[] = [];
  let episodes = 0;
  while (episodes < (fill?.episodes ?? 1) && (episodes < fewest || !canFillMorning(context))) {
    // Lets a request to stop arrive.
    await setImmediate();
    work.signal.throwIfAborted();
    const found = dreamEpisode(context, folders, { trigger, random }, work);
    episodes += 1;
    ids.push(...found);
    if (found.length === 0) break;
  }
  return { episodes, resonances: readResonances(context.journal, ids) };
}

export async function dream(context: Context, input: Input<'dream'>, work: Work): Promise<Output<'dream'>> {
  const run = { name: input.trigger === 'catch-up' ? 'catch-up' : 'dream', atMs: context.now() };
  let result: Output<'dream'>;
  try {
    result = await withFolders(context, work, (folders, problems) =>
      dreamEpisodes(context, requireNotes(folders, problems), input, work),
    );
  } catch (error) {
    if (!work.signal.aborted)
      recordRun(context.journal, { ...run, outcome: 'failed', reason: messageOf(error) });
    throw error;
  } finally {
    await writeDreamLogs(context, work);
  }
  const reason = result.resonances.length === 0 ? 'No new pair was good enough.' : null;
  recordRun(context.journal, { ...run, outcome: 'done', reason });
  await backUpIfDue(context);
  return result;
}
