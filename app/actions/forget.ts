import type { Output } from '../contract/ipc.ts';
import type { Work } from '../contract/work.ts';
import { backUp } from '../journal/backups.ts';
import { forgetHiddenNotes } from '../journal/notes.ts';
import { transact } from '../journal/open.ts';
import { BACKUP_LEASE } from './back-up.ts';
import type { Context } from './context.ts';
import { refresh } from './refresh.ts';
import { takeTurn } from './take-turn.ts';

/** Deletes everything derived from excluded notes, from the journal's write-ahead log and its backups too. */
export async function forget(context: Context, work: Work): Promise<Output<'forget'>> {
  const { journal, home, now } = context;
  const fragments = await refresh(context, work, () =>
    transact(journal, () => forgetHiddenNotes(journal, now())),
  );
  journal.pragma('wal_checkpoint(TRUNCATE)');
  await takeTurn(context, BACKUP_LEASE, () => backUp(journal, home.backupsFolder, now(), 1));
  return { fragments };
}
