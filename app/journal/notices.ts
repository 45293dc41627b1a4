import { z } from 'zod';
import { noticeSchema, type Notice } from '../contract/status.ts';
import { transact, type Journal } from './open.ts';
import { execute, selectAll } from './sql.ts';

const messageRow = z.object({ message: z.string() });

/** Tells of something that has just happened, also if the user has dismissed the same words before. */
export function addNotice(journal: Journal, message: string, atMs: number): void {
  execute(journal, 'REPLACE INTO notices (at_ms, message) VALUES (@atMs, @message)', { atMs, message });
}

/** What a lasting fault concerns. */
type Topic = 'dream-log' | 'exclusions';

/** Says which faults there are now. Each is told once while it lasts, and again if it comes back. */
export function setFaults(journal: Journal, topic: Topic, messages: readonly string[], atMs: number): void {
  if (new Set(faultsOf(journal, topic)).symmetricDifference(new Set(messages)).size === 0) return;
  transact(journal, () => {
    const cleared =
      'DELETE FROM notices WHERE topic = @topic AND message NOT IN (SELECT value FROM json_each(@messages))';
    execute(journal, cleared, { topic, messages });
    const added =
      'INSERT OR IGNORE INTO notices (at_ms, message, topic) SELECT @atMs, value, @topic FROM json_each(@messages)';
    execute(journal, added, { topic, messages, atMs });
  });
}

/** Dismissed ones too. */
export function faultsOf(journal: Journal, topic: Topic): string[] {
  const sql = 'SELECT message FROM notices WHERE topic = @topic ORDER BY id';
  return selectAll(journal, messageRow, sql, { topic }).map(({ message }) => message);
}

export function openNotices(journal: Journal): Notice[] {
  const sql = 'SELECT id, at_ms AS atMs, message FROM notices WHERE NOT dismissed ORDER BY id DESC';
  return selectAll(journal, noticeSchema, sql);
}

export function dismissNotice(journal: Journal, id: number): void {
  execute(journal, 'UPDATE notices SET dismissed = 1 WHERE id = @id', { id });
}

/** A terminal has no button to dismiss a notice, so it prints each once. The window still shows it. */
export function takeUnprintedNotices(journal: Journal): string[] {
  const sql = 'UPDATE notices SET printed = 1 WHERE NOT printed AND NOT dismissed RETURNING message';
  return selectAll(journal, messageRow, sql).map(({ message }) => message);
}
