import { localDate } from '../../contract/dates.ts';
import type { Morning } from '../../contract/fragment.ts';
import type { Work } from '../../contract/work.ts';
import { rescore } from '../../floor/episode.ts';
import { prepareFloor, type Floor } from '../../floor/index/floor.ts';
import { promotedPairs } from '../../journal/cards/pairs.ts';
import { fadeAsWeak, updateResonance } from '../../journal/cards/resonances.ts';
import { limitWaitingPairs, stalePairs } from '../../journal/cards/waiting.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { assembleMorning, readMorning } from '../review/morning.ts';

const prepared = new WeakMap<OpenFolder, Floor>();

/** Preparing reads every note's words, so it is done only when needed and once for each reading. */
export function floorOf(folder: OpenFolder, work: Work): Floor {
  const floor = prepared.get(folder) ?? prepareFloor(folder.corpus, work.report, folder.embeddings());
  prepared.set(folder, floor);
  return floor;
}

/** Checks and scores the waiting pairs again, if the notes or the ranking have changed since they were found. */
export function rescoreWaiting(context: Context, folder: OpenFolder, work: Work): void {
  const { journal, now } = context;
  limitWaitingPairs(journal);
  const stale = stalePairs(journal, folder.root, folder.version(), localDate(now()));
  if (stale.length === 0) return;
  const floor = floorOf(folder, work);
  const promoted = promotedPairs(journal, folder.id);
  const rescored = stale.map(({ id, from, to }) => ({
    id,
    resonance: rescore(floor, promoted, { from, to }),
  }));
  transact(journal, () => {
    for (const { id, resonance } of rescored) {
      if (resonance) updateResonance(journal, id, folder, resonance);
      else fadeAsWeak(journal, id);
    }
  });
}

export function showMorning(
  context: Context,
  folders: readonly OpenFolder[],
  more: boolean,
  work: Work,
): Morning {
  for (const folder of folders) rescoreWaiting(context, folder, work);
  assembleMorning(context, more);
  return readMorning(context, localDate(context.now()));
}
