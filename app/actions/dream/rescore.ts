import { localDate } from '../../contract/dates.ts';
import type { Morning } from '../../contract/fragment.ts';
import type { Work } from '../../contract/work.ts';
import { rescore } from '../../floor/episode.ts';
import { promotedPairs } from '../../journal/cards/pairs.ts';
import { fadeAsWeak, updateResonance } from '../../journal/cards/resonances.ts';
import { limitWaitingPairs, waitingVersions } from '../../journal/cards/waiting.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { assembleMorning, readMorning } from '../review/morning.ts';
import { folderIdsOf, joinedIds, pairsIn, poolsOf } from './pools.ts';

/** Checks and scores the waiting pairs again, if the notes or the ranking have changed since they were found. */
export function rescoreWaiting(context: Context, folders: readonly OpenFolder[], work: Work): void {
  const { journal, now } = context;
  const pools = poolsOf(context, folders);
  limitWaitingPairs(journal, joinedIds(pools));
  const waiting = waitingVersions(journal, context.folders, localDate(now()));
  for (const pool of pools) {
    const ids = folderIdsOf(pool);
    const stale = waiting.filter(
      ({ fromFolder, version }) => ids.includes(fromFolder) && version !== pool.version(),
    );
    if (stale.length === 0) continue;
    const promoted = pairsIn(pool, promotedPairs(journal, ids));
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

export function showMorning(
  context: Context,
  folders: readonly OpenFolder[],
  more: boolean,
  work: Work,
): Morning {
  rescoreWaiting(context, folders, work);
  assembleMorning(context, more);
  return readMorning(context, localDate(context.now()));
}
