import { z } from 'zod';
import { idleSourceStatusSchema, type IdleSourceStatus } from '../contract/status.ts';
import type { Journal } from './open.ts';
import { execute, selectOne } from './sql.ts';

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
