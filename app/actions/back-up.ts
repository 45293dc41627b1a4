import { MINUTE_MS } from '../contract/dates.ts';
import { messageOf } from '../contract/errors.ts';
import { backUp, isBackupDue, isCorruption } from '../journal/backups.ts';
import { claimLease, releaseLease } from '../journal/leases.ts';
import { recordRun } from '../journal/runs.ts';
import type { Context } from './context.ts';

export const BACKUP_LEASE = { name: 'backup', durationMs: 10 * MINUTE_MS };

/** A backup that fails is shown in the status, and does not undo the work that came before it. */
export function backUpIfDue({ journal, home, now }: Context): void {
  if (!isBackupDue(journal, home.backupsFolder, now())) return;
  const lease = claimLease(journal, BACKUP_LEASE.name, now(), BACKUP_LEASE.durationMs);
  if (!lease) return;
  try {
    backUp(journal, home.backupsFolder, now());
  } catch (error) {
    if (isCorruption(error)) throw error;
    recordRun(journal, { name: 'backup', atMs: now(), outcome: 'failed', reason: messageOf(error) });
  } finally {
    releaseLease(journal, lease);
  }
}
