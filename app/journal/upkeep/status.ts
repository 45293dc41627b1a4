import { z } from 'zod';
import {
  idleSourceStatusSchema,
  noticeSchema,
  runSchema,
  type IdleSourceStatus,
  type Notice,
  type Run,
} from '../../contract/status.ts';
import { execute, insert, selectAll, selectOne, transact, type Journal } from '../sql.ts';

/** Months of them: enough to see why something stopped. */
const RUNS_KEPT = 2000;

export function recordRun(journal: Journal, run: Run): void {
  transact(journal, () => {
    const id = insert(journal, 'INSERT INTO runs VALUES (NULL, @name, @atMs, @outcome, @reason)', run);
    execute(journal, `DELETE FROM runs WHERE id <= @id - ${RUNS_KEPT}`, { id });
  });
}

/** Newest first. */
export function recentRuns(journal: Journal, limit: number): Run[] {
  const sql = 'SELECT name, at_ms AS atMs, outcome, reason FROM runs ORDER BY id DESC LIMIT @limit';
  return selectAll(journal, runSchema, sql, { limit });
}

const messageRow = z.object({ message: z.string() });

/** Tells of something that has just happened, also if the user has dismissed the same words before. */
export function addNotice(journal: Journal, message: string, atMs: number): void {
  execute(journal, 'REPLACE INTO notices (at_ms, message) VALUES (@atMs, @message)', { atMs, message });
}

/** What a lasting fault concerns. */
type Topic = 'dream-log' | 'exclusions' | 'answers' | 'echoes';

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

const healthRow = z.object({ health: idleSourceStatusSchema.shape.health, sinceMs: z.number() });

export function readSourceHealth(journal: Journal, name: string): z.infer<typeof healthRow> | null {
  const sql = 'SELECT health, since_ms AS sinceMs FROM idle_sources WHERE name = @name';
  return selectOne(journal, healthRow, sql, { name });
}

/** Writes only when the health has changed. */
export function saveSourceHealth(journal: Journal, { name, health }: IdleSourceStatus, nowMs: number): void {
  if (readSourceHealth(journal, name)?.health === health) return;
  execute(journal, 'REPLACE INTO idle_sources VALUES (@name, @health, @nowMs)', { name, health, nowMs });
}
