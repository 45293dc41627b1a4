import { localDate } from '../contract/dates.ts';
import type { Morning } from '../contract/fragment.ts';
import type { Work } from '../contract/work.ts';
import { rescore } from '../floor/episode.ts';
import { transact } from '../journal/open.ts';
import { promotedPairs } from '../journal/pairs.ts';
import { setRetired, updateResonance } from '../journal/resonances.ts';
import { stalePairs } from '../journal/waiting.ts';
import type { Context } from './context.ts';
import { floorOf } from './floor-of.ts';
import type { OpenFolder } from './folders.ts';
import { assembleMorning, readMorning } from './morning.ts';
import { refresh } from './refresh.ts';

/** Checks and scores the waiting pairs again, if the notes or the ranking have changed since they were found. */
export function rescoreWaiting({ journal, now }: Context, folder: OpenFolder, work: Work): void {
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
      else setRetired(journal, id, 'faded');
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

export function openMorning(
  context: Context,
  { more }: { readonly more: boolean },
  work: Work,
): Promise<Morning> {
  return refresh(context, work, (folders) => showMorning(context, folders, more, work));
}
