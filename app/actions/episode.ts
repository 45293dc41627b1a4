import { localDate } from '../contract/dates.ts';
import type { Random } from '../contract/random.ts';
import type { Work } from '../contract/work.ts';
import { runEpisode } from '../floor/episode.ts';
import type { FloorMemory } from '../floor/select/picks.ts';
import { learnTaste } from '../floor/select/taste.ts';
import { addEpisode } from '../journal/episodes.ts';
import { recordFolderDreamt } from '../journal/folders.ts';
import { recentShowings } from '../journal/mornings.ts';
import { transact } from '../journal/open.ts';
import { addPair, knownPairs, promotedPairs } from '../journal/pairs.ts';
import { addResonance } from '../journal/resonances.ts';
import { lessons } from '../journal/verdicts.ts';
import { fitStock, waitingStock } from '../journal/waiting.ts';
import type { Context } from './context.ts';
import { floorOf } from './floor-of.ts';
import { isAdHoc, type OpenFolder } from './open-folder.ts';
import { recheckTwins } from './rescore.ts';

export const RESONANCES_PER_EPISODE = 3;

function memoryOf({ journal, now }: Context, folder: OpenFolder): FloorMemory {
  const date = localDate(now());
  const showings = recentShowings(journal, date).filter(({ folderId }) => folderId === folder.id);
  return {
    known: knownPairs(journal, folder.id),
    promoted: promotedPairs(journal, folder.id),
    waiting: waitingStock(journal, folder.root, date),
    showings: new Map(showings.map(({ path, times }) => [path, times])),
    taste: learnTaste(lessons(journal)),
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
  for (const folder of folders) recheckTwins(context, folder, work);
  const found = folders.map((folder) => ({
    folder,
    ...runEpisode(floorOf(folder, work), memoryOf(context, folder), { random, nowMs }),
  }));
  // Each folder's best comes before any folder's second, so that a large one cannot silence a small one.
  const kept = found
    .flatMap(({ folder, resonances }) => resonances.map((resonance, rank) => ({ folder, resonance, rank })))
    .sort((a, b) => a.rank - b.rank || b.resonance.score - a.resonance.score)
    .slice(0, RESONANCES_PER_EPISODE);
  const adHoc = folders.every(({ root }) => isAdHoc(context, root));

  return transact(journal, () => {
    const episode = { id: addEpisode(journal, trigger, nowMs, adHoc), atMs: nowMs };
    for (const { folder, twins } of found) {
      recordFolderDreamt(journal, folder.id);
      for (const { from, to } of twins)
        addPair(journal, folder.noteId(from), folder.noteId(to), folder.version());
    }
    const ids = kept.flatMap(
      ({ folder, resonance }) => addResonance(journal, episode, folder, resonance) ?? [],
    );
    fitStock(journal);
    return ids;
  });
}
