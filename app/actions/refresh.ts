import type { Work } from '../contract/work.ts';
import type { Context } from './context.ts';
import { writeDreamLogs } from './dream-logs.ts';
import { settleEdits } from './edit-files.ts';
import { withFolders, type OpenFolder } from './folders.ts';

/** Brings the journal and the dream-log up to date with the notes, so that `read` gives nothing stale or excluded. */
export async function refresh<T>(
  context: Context,
  work: Work,
  read: (folders: readonly OpenFolder[]) => T,
): Promise<T> {
  const result = await withFolders(context, work, async (folders) => {
    await settleEdits(context);
    return read(folders);
  });
  await writeDreamLogs(context, work);
  return result;
}
