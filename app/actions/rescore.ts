import { localDate } from '../contract/dates.ts';
import type { Work } from '../contract/work.ts';
import { areTwins } from '../floor/candidates/twins.ts';
import { rescore } from '../floor/episode.ts';
import { notesOf } from '../floor/index/floor.ts';
import { transact } from '../journal/open.ts';
import { promotedPairs, settleTwins, staleTwins } from '../journal/pairs.ts';
import { fadeAsWeak, updateResonance } from '../journal/resonances.ts';
import { fitStock, stalePairs } from '../journal/waiting.ts';
import type { Context } from './context.ts';
import { floorOf } from './floor-of.ts';
import type { OpenFolder } from './open-folder.ts';

/** Checks and scores the waiting pairs again, if the notes or the ranking have changed since they were found. */
export function rescoreWaiting(context: Context, folder: OpenFolder, work: Work): void {
  const { journal, now } = context;
  fitStock(journal);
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

/** Lets go of the twins that have since been written apart. */
export function recheckTwins({ journal }: Context, folder: OpenFolder, work: Work): void {
  const stale = staleTwins(journal, folder.id, folder.version());
  if (stale.length === 0) return;
  const floor = floorOf(folder, work);
  transact(journal, () => {
    for (const twins of stale) {
      const notes = notesOf(floor, twins);
      settleTwins(journal, twins, notes && areTwins(floor, ...notes) ? folder.version() : null);
    }
  });
}
