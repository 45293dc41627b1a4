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
