import { copyFileSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { lightFormat } from 'date-fns/lightFormat';
import { newestSoundBackup } from './backups.ts';

export interface JournalPlace {
  readonly journalFile: string;
  readonly backupsFolder: string;
}

/** Tells one journal file from another that has taken its name. */
export function identityOf(file: string): bigint | undefined {
  return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}

/** SQLite would take a missing or emptied file for a new journal, though a backup shows that there was one. */
export function isLost({ journalFile, backupsFolder }: JournalPlace): boolean {
  const size = statSync(journalFile, { throwIfNoEntry: false })?.size ?? 0;
  return size === 0 && newestSoundBackup(backupsFolder) !== undefined;
}

/** The damaged journals that were set aside, and what a restore that was cut short left behind. */
export function setAsideFiles(journalFile: string): string[] {
  return readdirSync(dirname(journalFile))
    .filter((name) =>
      ['.damaged-', '.restoring-'].some((mark) => name.startsWith(basename(journalFile) + mark)),
    )
    .map((name) => join(dirname(journalFile), name));
}

/** Sets the journal aside, never deleting it, and puts the newest sound backup in its place. Gives what to tell the user. */
export function recoverJournal({ journalFile, backupsFolder }: JournalPlace, nowMs: number): string {
  const backup = newestSoundBackup(backupsFolder);
  const draft = `${journalFile}.restoring-${process.pid}`;
  // Copied first: if the disk is full, nothing has been moved.
  if (backup) copyFileSync(backup, draft);

  const found = existsSync(journalFile);
  const aside = `${journalFile}.damaged-${lightFormat(nowMs, 'yyyyMMdd-HHmmss-SSS')}`;
  for (const part of ['-wal', '-shm', '']) {
    if (existsSync(journalFile + part)) renameSync(journalFile + part, aside + part);
  }
  if (backup) renameSync(draft, journalFile);

  const cause = found
    ? `The journal was damaged and has been set aside as ${aside}.`
    : 'The journal was missing.';
  return backup
    ? `${cause} Lull restored the backup ${basename(backup)}; dreams and verdicts after it are missing, and a model on another computer needs your consent again.`
    : `${cause} There was no sound backup, so Lull began a new one. Your notes are untouched.`;
}
