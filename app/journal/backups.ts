import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { lightFormat } from 'date-fns/lightFormat';
import { localDate } from '../contract/dates.ts';
import { codeOf } from '../contract/errors.ts';
import { moveFile, removeFile } from '../home/files.ts';
import { versionOf } from './open.ts';
import { execute, selectNumbers, type Journal } from './sql.ts';

const BACKUPS_KEPT = 5;
const BACKUP_NAME = /^journal-\d{4}-\d\d-\d\d\.sqlite$/;

/** Busy, full and read-only have other codes, and never count as damage. */
export function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? '');
}

/** Reads every page, and throws as SQLite would on meeting a damaged one. */
export function assertSound(journal: Journal): void {
  if (journal.pragma('quick_check(1)', { simple: true }) !== 'ok') {
    throw new Database.SqliteError('The journal failed its integrity check.', 'SQLITE_CORRUPT');
  }
}

/** Newest first. By when they were written, since a wrong clock can put any date in a name. */
function listBackups(folder: string): string[] {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return readdirSync(folder)
    .filter((name) => BACKUP_NAME.test(name))
    .map((name) => ({ file: join(folder, name), writtenMs: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.writtenMs - a.writtenMs || (b.file < a.file ? -1 : 1))
    .map(({ file }) => file);
}

export function hasBackup(folder: string): boolean {
  return listBackups(folder).length > 0;
}

function newestSoundBackup(folder: string): string | undefined {
  return listBackups(folder).find((file) => {
    const backup = new Database(file, { readonly: true });
    try {
      assertSound(backup);
      return versionOf(backup) > 0;
    } catch (error) {
      if (isCorruption(error)) return false;
      throw error;
    } finally {
      backup.close();
    }
  });
}

function backupFile(folder: string, nowMs: number): string {
  return join(folder, `journal-${localDate(nowMs)}.sqlite`);
}

/** Today has no backup yet, or the user has given a verdict since it was made. */
export function isBackupDue(journal: Journal, folder: string, nowMs: number): boolean {
  const madeMs = statSync(backupFile(folder, nowMs), { throwIfNoEntry: false })?.mtimeMs;
  if (madeMs === undefined) return true;
  const sql =
    'SELECT 1 FROM fragments WHERE verdict IS NOT NULL AND judged_ms BETWEEN @madeMs AND @nowMs LIMIT 1';
  return selectNumbers(journal, sql, { madeMs, nowMs }).length > 0;
}

/** Makes today's backup and keeps `kept` in all. The caller holds a lease, since the draft has one name. */
export function backUp(journal: Journal, folder: string, nowMs: number, kept = BACKUPS_KEPT): void {
  assertSound(journal);
  const file = backupFile(folder, nowMs);
  const older = listBackups(folder).filter((other) => other !== file);
  const draft = join(folder, 'draft.sqlite');
  const discardDraft = (): void => [draft, `${draft}-journal`].forEach((part) => removeFile(part));
  discardDraft();
  try {
    execute(journal, 'VACUUM INTO @draft', { draft });
    chmodSync(draft, 0o600);
    moveFile(draft, file);
  } finally {
    discardDraft();
  }
  for (const stale of older.slice(kept - 1)) removeFile(stale);
}

interface JournalPlace {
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
  try {
    // The journal itself first: if Windows refuses to move it, it must keep its log.
    for (const part of ['', '-wal', '-shm']) {
      if (existsSync(journalFile + part)) moveFile(journalFile + part, aside + part);
    }
  } catch (error) {
    removeFile(draft);
    throw error;
  }
  if (backup) moveFile(draft, journalFile);

  const cause = found
    ? `The journal was damaged and has been set aside as ${aside}.`
    : 'The journal was missing.';
  return backup
    ? `${cause} Lull restored the backup ${basename(backup)}; dreams and verdicts after it are missing, and a model on another computer needs your consent again.`
    : `${cause} There was no sound backup, so Lull began a new one. Your notes are untouched.`;
}
