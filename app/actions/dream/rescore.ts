import { localDate } from '../../contract/dates.ts';
import type { Morning } from '../../contract/fragment.ts';
import type { Work } from '../../contract/work.ts';
import { rescore } from '../../floor/episode.ts';
import { lastIdleEpisodeMs } from '../../journal/cards/episodes.ts';
import { promotedPairs, type StoredPair } from '../../journal/cards/pairs.ts';
import { fadeAsWeak, updateResonance } from '../../journal/cards/resonances.ts';
import { limitWaitingPairs, waitingVersions } from '../../journal/cards/waiting.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { beginMorning, fillMorning, readMorning } from '../review/morning.ts';
import { folderIdsOf, joinedIds, pairsIn, poolsOf, type Pool } from './pools.ts';

interface StalePair extends StoredPair {
  readonly id: number;
  readonly pool: Pool;
}

/** The waiting pairs whose notes or ranking have changed since they were scored. */
function stalePairs(context: Context, folders: readonly OpenFolder[]): StalePair[] {
  const { journal, now } = context;
  const pools = poolsOf(context, folders);
  limitWaitingPairs(journal, joinedIds(pools));
  const poolOf = new Map(pools.flatMap((pool) => folderIdsOf(pool).map((id) => [id, pool] as const)));
  return waitingVersions(journal, context.folders, localDate(now())).flatMap(({ version, ...pair }) => {
    const pool = poolOf.get(pair.fromFolder);
    return pool && version !== pool.version() ? { ...pair, pool } : [];
  });
}

function rescorePairs({ journal }: Context, pairs: readonly StalePair[], work: Work): void {
  for (const [pool, stale] of Map.groupBy(pairs, ({ pool }) => pool)) {
    const promoted = pairsIn(pool, promotedPairs(journal, folderIdsOf(pool)));
    const rescored = new Map(
      pairsIn(pool, stale).map(({ id, from, to }) => [id, rescore(pool.floor(work), promoted, { from, to })]),
    );
    transact(journal, () => {
      for (const { id } of stale) {
        const resonance = rescored.get(id);
        if (resonance) updateResonance(journal, id, pool.identityOf(resonance), resonance);
        else fadeAsWeak(journal, id);
      }
    });
  }
}

/** Checks and scores the waiting pairs again, if the notes or the ranking have changed since they were found. */
export function rescoreWaiting(context: Context, folders: readonly OpenFolder[], work: Work): void {
  rescorePairs(context, stalePairs(context, folders), work);
}

/** Whether one of a pair's notes was written after the last idle dream, which scored every waiting pair. */
function newlyWrittenTest(
  { journal }: Context,
  folders: readonly OpenFolder[],
): (pair: StoredPair) => boolean {
  const sinceMs = lastIdleEpisodeMs(journal) ?? -Infinity;
  const written = new Set(
    folders.flatMap(({ id, corpus }) =>
      corpus.graph.notes.filter(({ writtenMs }) => writtenMs > sinceMs).map(({ path }) => `${id} ${path}`),
    ),
  );
  return ({ fromFolder, from, toFolder, to }) =>
    written.has(`${fromFolder} ${from}`) || written.has(`${toFolder} ${to}`);
}

/**
 * Assembles today's morning, of pairs that have been scored against today's notes. The user is waiting, so only those
 * are scored again that would be shown, or whose own notes are newly written. Another note moves a score little.
 */
export function showMorning(
  context: Context,
  folders: readonly OpenFolder[],
  more: boolean,
  work: Work,
): Morning {
  const date = localDate(context.now());
  const pairs = beginMorning(context, date, more) ? stalePairs(context, folders) : [];
  const stale = new Map(pairs.map((pair) => [pair.id, pair]));
  let due = pairs.length > 0 ? pairs.filter(newlyWrittenTest(context, folders)) : [];
  do {
    rescorePairs(context, due, work);
    for (const { id } of due) stale.delete(id);
    due = fillMorning(context, date, (id) => stale.has(id)).flatMap((id) => stale.get(id) ?? []);
  } while (due.length > 0);
  return readMorning(context, date);
}
