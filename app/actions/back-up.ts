import { messageOf } from '../contract/errors.ts';
import { backUp, hasBackup, isBackupDue, isCorruption } from '../journal/backups.ts';
import { recordRun } from '../journal/upkeep/status.ts';
import type { Context } from './context.ts';
import { LEASES, withLease } from './leases.ts';

export async function backUpIfDue(context: Context): Promise<void> {
  if (isBackupDue(context.journal, context.home.backupsFolder, context.now())) await tryBackUp(context);
}

/** Only the journal remembers that a note was excluded once it is deleted, so a restore must not go back before that. */
export async function backUpExclusions(context: Context): Promise<void> {
  if (!context.journal.memory && hasBackup(context.home.backupsFolder)) await tryBackUp(context);
}

/** A backup that fails is shown in the status, and does not undo the work that came before it. */
async function tryBackUp(context: Context): Promise<void> {
  const { journal, home, now } = context;
  try {
    await withLease(context, LEASES.backup, () => backUp(journal, home.backupsFolder, now()));
  } catch (error) {
    if (isCorruption(error)) throw error;
    recordRun(journal, { name: 'backup', atMs: now(), outcome: 'failed', reason: messageOf(error) });
  }
}
