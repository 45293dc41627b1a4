import { z } from 'zod';
import { depthSchema, type CycleEvent, type Depth } from '../../contract/cycle-event.ts';
import {
  phaseReportSchema,
  timedEventSchema,
  type Phase,
  type PhaseReport,
  type TimedEvent,
} from '../../contract/cycle.ts';
import type { Cost } from '../../contract/model.ts';
import {
  execute,
  flagColumn,
  IN_VIEW,
  insert,
  jsonColumn,
  selectAll,
  selectOne,
  type Journal,
} from '../sql.ts';

const cycleRow = z
  .object({
    id: z.number(),
    folder: z.string(),
    date: z.string(),
    model: z.string(),
    depth: depthSchema,
    tokens: z.number(),
    seconds: z.number(),
    startedMs: z.number(),
    ended: flagColumn,
  })
  .transform(({ tokens, seconds, ...cycle }) => ({ ...cycle, budget: { tokens, seconds } }));
export type StoredCycle = z.infer<typeof cycleRow>;

/** Oldest first. */
export function listCycles(journal: Journal, folders: readonly string[]): StoredCycle[] {
  return selectAll(
    journal,
    cycleRow,
    `SELECT cycles.id, path AS folder, date, model, depth, budget_tokens AS tokens, budget_seconds AS seconds,
       started_ms AS startedMs, ended_ms IS NOT NULL AS ended
     FROM cycles JOIN folders ON folders.id = folder_id WHERE ${IN_VIEW} ORDER BY cycles.id`,
    { folders },
  );
}

interface NewCycle {
  readonly folderId: number;
  readonly date: string;
  readonly model: string;
  readonly depth: Depth;
  readonly budget: Cost;
  readonly startedMs: number;
}

export function startCycle(journal: Journal, { budget, ...cycle }: NewCycle): number {
  return insert(
    journal,
    `INSERT INTO cycles (folder_id, date, model, depth, budget_tokens, budget_seconds, started_ms)
     VALUES (@folderId, @date, @model, @depth, @tokens, @seconds, @startedMs)`,
    { ...cycle, ...budget },
  );
}

export function endCycle(journal: Journal, id: number, atMs: number): void {
  execute(journal, 'UPDATE cycles SET ended_ms = @atMs WHERE id = @id', { id, atMs });
}

/** Names one phase of one cycle. */
export type PhaseKey = { readonly cycleId: number; readonly phase: Phase };
const THE_PHASE = 'cycle_id = @cycleId AND phase = @phase';

const phaseRow = phaseReportSchema
  .omit({ cost: true })
  .extend({ tokens: z.number(), seconds: z.number() })
  .transform(({ tokens, seconds, ...phase }) => ({ ...phase, cost: { tokens, seconds } }));

/** Those that have begun, in order. */
export function phasesOf(journal: Journal, cycleId: number): PhaseReport[] {
  const sql = 'SELECT * FROM cycle_phases WHERE cycle_id = @cycleId ORDER BY id';
  return selectAll(journal, phaseRow, sql, { cycleId });
}

export function markPhase(
  journal: Journal,
  key: PhaseKey,
  { status, reason = null }: { readonly status: PhaseReport['status']; readonly reason?: string | null },
): void {
  execute(
    journal,
    `INSERT INTO cycle_phases (cycle_id, phase, status, reason) VALUES (@cycleId, @phase, @status, @reason)
     ON CONFLICT DO UPDATE SET status = @status, reason = @reason`,
    { ...key, status, reason },
  );
}

export function chargePhase(journal: Journal, key: PhaseKey, cost: Cost): void {
  const sql = `UPDATE cycle_phases SET tokens = tokens + @tokens, seconds = seconds + @seconds WHERE ${THE_PHASE}`;
  execute(journal, sql, { ...key, ...cost });
}

export function checkpointOf(journal: Journal, key: PhaseKey): unknown {
  const row = z.object({ checkpoint: jsonColumn(z.unknown()) });
  return selectOne(journal, row, `SELECT checkpoint FROM cycle_phases WHERE ${THE_PHASE}`, key)?.checkpoint;
}

export function saveCheckpoint(journal: Journal, key: PhaseKey, checkpoint: unknown): void {
  const sql = `UPDATE cycle_phases SET checkpoint = @checkpoint WHERE ${THE_PHASE}`;
  execute(journal, sql, { ...key, checkpoint: JSON.stringify(checkpoint) });
}

export function addEvent(journal: Journal, key: PhaseKey, atMs: number, event: CycleEvent): void {
  execute(
    journal,
    `INSERT INTO cycle_events (cycle_id, phase, at_ms, seconds, event)
     SELECT cycle_id, phase, @atMs, seconds, @event FROM cycle_phases WHERE ${THE_PHASE}`,
    { ...key, atMs, event: JSON.stringify(event) },
  );
}

export function eventsOf(journal: Journal, cycleId: number): TimedEvent[] {
  return selectAll(
    journal,
    timedEventSchema.extend({ event: jsonColumn(timedEventSchema.shape.event) }),
    'SELECT *, at_ms AS atMs FROM cycle_events WHERE cycle_id = @cycleId ORDER BY id',
    { cycleId },
  );
}
