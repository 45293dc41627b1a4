import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { localDate } from '../contract/dates.ts';
import { codeOf } from '../contract/errors.ts';
import { versionOf, type Journal } from './open.ts';
import { execute, selectNumbers } from './sql.ts';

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
    .sort((a, b) => b.writtenMs - a.writtenMs || b.file.localeCompare(a.file))
    .map(({ file }) => file);
}

export function hasBackup(folder: string): boolean {
  return listBackups(folder).length > 0;
}

export function newestSoundBackup(folder: string): string | undefined {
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
  const discardDraft = (): void =>
    [draft, `${draft}-journal`].forEach((part) => rmSync(part, { force: true }));
  discardDraft();
  try {
    execute(journal, 'VACUUM INTO @draft', { draft });
    chmodSync(draft, 0o600);
    renameSync(draft, file);
  } finally {
    discardDraft();
  }
  for (const stale of older.slice(kept - 1)) rmSync(stale, { force: true });
}
