import type { Input, Output } from '../../contract/ipc.ts';
import { ModelError } from '../../contract/model.ts';
import type { Work } from '../../contract/work.ts';
import { claimLease } from '../../journal/upkeep/leases.ts';
import { setFaults } from '../../journal/upkeep/status.ts';
import type { Context } from '../context.ts';
import { alsoStoppedBy, holdLease, LEASES } from '../leases.ts';
import { embedFolder } from '../model/embeddings.ts';
import { sentenceModelFor } from '../model/sentence-model.ts';
import { requireNotes, withFolders } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';

/** `notesLeft` is how many are still to be read after `seconds`, or null if another process is reading them. */
export async function embedFolders(
  context: Context,
  folders: readonly OpenFolder[],
  work: Work,
  seconds = Infinity,
): Promise<Output<'embed'>> {
  const { journal, now } = context;
  const lease = claimLease(journal, LEASES.embed.name, now(), LEASES.embed.durationMs);
  if (!lease) return { notesLeft: null };
  const endMs = performance.now() + seconds * 1000;
  const isTimeUp = (): boolean => performance.now() > endMs;
  return holdLease(
    () => journal,
    now,
    lease,
    async (lost) => {
      let notesLeft = 0;
      const suited = folders.flatMap(({ reading }) => {
        const model = sentenceModelFor(context, reading.corpus);
        return model ? { model, reading } : [];
      });
      // Starting a model costs more than reading a small folder, so each starts once.
      for (const group of Map.groupBy(suited, ({ model }) => model.id).values()) {
        const model = group[0]?.model;
        if (!model) continue;
        try {
          for (const { reading } of group)
            notesLeft += await embedFolder(model, reading, alsoStoppedBy(work, lost), isTimeUp);
        } finally {
          await model.close();
        }
      }
      return { notesLeft };
    },
  );
}

/** The walk needs no model, so one that does not run is only reported. */
export async function embedIfAble(
  context: Context,
  folders: readonly OpenFolder[],
  work: Work,
  seconds: number,
): Promise<void> {
  let faults: string[] = [];
  try {
    await embedFolders(context, folders, work, seconds);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    faults = [`New writing gives no echoes for now. ${error.message}`];
  }
  setFaults(context.journal, 'echoes', faults, context.now());
}

export function embed(context: Context, { seconds }: Input<'embed'>, work: Work): Promise<Output<'embed'>> {
  return withFolders(context, work, (folders, problems) =>
    embedFolders(context, requireNotes(folders, problems), work, seconds),
  );
}
