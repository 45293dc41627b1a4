import { z } from 'zod';
import { noticeSchema, type Notice } from '../contract/status.ts';
import type { Journal } from './open.ts';
import { execute, selectAll } from './sql.ts';

/** The same message is told once, however often its cause recurs. */
export function addNotice(journal: Journal, message: string, atMs: number): void {
  execute(journal, 'INSERT OR IGNORE INTO notices (at_ms, message) VALUES (@atMs, @message)', {
    atMs,
    message,
  });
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
  return selectAll(journal, z.object({ message: z.string() }), sql).map(({ message }) => message);
}
