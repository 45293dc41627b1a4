import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { localDate } from '../../contract/dates.ts';
import { messageOf } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import { seededRandom, type Random } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { runEpisode } from '../../floor/episode.ts';
import type { FloorMemory } from '../../floor/select/picks.ts';
import { learnTaste } from '../../floor/select/taste.ts';
import { EPISODE } from '../../floor/weights.ts';
import { addEpisode } from '../../journal/cards/episodes.ts';
import { readResonances } from '../../journal/cards/fragments.ts';
import { knownPairs, promotedPairs } from '../../journal/cards/pairs.ts';
import { addResonance } from '../../journal/cards/resonances.ts';
import { limitWaitingPairs, waitingStock } from '../../journal/cards/waiting.ts';
import { recordFolderDreamt } from '../../journal/notes/folders.ts';
import { recentShowings } from '../../journal/review/mornings.ts';
import { recentVerdicts } from '../../journal/review/verdicts.ts';
import { transact } from '../../journal/sql.ts';
import { recordRun } from '../../journal/upkeep/status.ts';
import { foreseeAnswers } from '../answer/writing.ts';
import { backUpIfDue } from '../back-up.ts';
import type { Context } from '../context.ts';
import { writeDreamLogs } from '../output/dream-log.ts';
import { requireNotes, withFolders } from '../read/folders.ts';
import { isAdHoc, type OpenFolder } from '../read/open-folder.ts';
import { canFillMorning } from '../review/morning.ts';
import { deepSleep } from '../tidy/deep-sleep.ts';
import { embedIfAble } from './embed.ts';
import { folderIdsOf, joinedIds, pairsIn, poolsOf, type Pool } from './pools.ts';
import { rescoreWaiting } from './rescore.ts';

async function dreamEpisodes(
  context: Context,
  folders: readonly OpenFolder[],
  { trigger, fill, embedSeconds, seed = randomInt(2 ** 31) }: Input<'dream'>,
  work: Work,
): Promise<Output<'dream'>> {
  if (embedSeconds !== undefined) await embedIfAble(context, folders, work, embedSeconds);
  // Nobody waits for this dream, so it spares the morning that work.
  if (trigger === 'idle') rescoreWaiting(context, folders, work);
  const random = seededRandom(seed);
  const fewest = context.settings.morningSize / EPISODE.resonances;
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
  await deepSleep(context, folders, work);
  await foreseeAnswers(context, folders, work);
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

function memoryOf({ journal, now }: Context, pool: Pool): FloorMemory {
  const date = localDate(now());
  const ids = folderIdsOf(pool);
  const roots = pool.folders.map(({ root }) => root);
  const showings = recentShowings(journal, date).flatMap(({ folderId, path, times }): [string, number][] => {
    const inPool = pool.pathOf(folderId, path);
    return inPool === null ? [] : [[inPool, times]];
  });
  return {
    known: pairsIn(pool, knownPairs(journal, ids)),
    promoted: pairsIn(pool, promotedPairs(journal, ids)),
    waiting: pairsIn(pool, waitingStock(journal, roots, date)),
    showings: new Map(showings),
    taste: learnTaste(recentVerdicts(journal)),
  };
}

/** Runs one episode over the folders, saves it in one transaction, and gives the ids of what it found. */
export function dreamEpisode(
  context: Context,
  folders: readonly OpenFolder[],
  { trigger, random }: { readonly trigger: string; readonly random: Random },
  work: Work,
): number[] {
  const { journal } = context;
  const nowMs = context.now();
  const pools = poolsOf(context, folders);
  const found = pools.map((pool) => ({
    pool,
    resonances: runEpisode(pool.floor(work), memoryOf(context, pool), random),
  }));
  // Each pool's best comes before any pool's second, so that a large one cannot silence a small one.
  const kept = found
    .flatMap(({ pool, resonances }) => resonances.map((resonance, rank) => ({ pool, resonance, rank })))
    .sort((a, b) => a.rank - b.rank || b.resonance.score - a.resonance.score)
    .slice(0, EPISODE.resonances);
  const adHoc = folders.every(({ root }) => isAdHoc(context, root));

  return transact(journal, () => {
    const episode = { id: addEpisode(journal, trigger, nowMs, adHoc), atMs: nowMs };
    for (const { id } of folders) recordFolderDreamt(journal, id);
    const ids = kept.flatMap(
      ({ pool, resonance }) => addResonance(journal, episode, pool.identityOf(resonance), resonance) ?? [],
    );
    limitWaitingPairs(journal, joinedIds(pools));
    return ids;
  });
}
