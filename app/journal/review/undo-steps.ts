import { z } from 'zod';
import { execute, selectOne, type Journal } from '../sql.ts';
import { VERDICT_COLUMNS, verdictRow } from './verdicts.ts';

const stepSchema = z.discriminatedUnion('kind', [
  /** Holds the verdict that was replaced. */
  verdictRow.extend({ kind: z.literal('verdict'), fragmentId: z.number() }),
  z.object({ kind: z.literal('later'), fragmentId: z.number(), showingId: z.number() }),
  z.object({ kind: z.literal('edit'), fragmentId: z.number(), editId: z.number() }),
  z.object({ kind: z.literal('never'), neverId: z.number() }),
]);
type UndoStep = z.infer<typeof stepSchema>;

const storedStepRow = stepSchema.and(z.object({ id: z.number() }));
export type StoredUndoStep = z.infer<typeof storedStepRow>;

const UNUSED = {
  fragmentId: null,
  showingId: null,
  neverId: null,
  editId: null,
  verdict: null,
  dismissedAs: null,
  remark: null,
  judgedMs: null,
};

export function pushStep(journal: Journal, step: UndoStep): void {
  execute(
    journal,
    `INSERT INTO undo_steps
     VALUES (NULL, @kind, @fragmentId, @showingId, @neverId, @editId, @verdict, @dismissedAs, @remark, @judgedMs)`,
    { ...UNUSED, ...step },
  );
}

/** The top of the stack or, given a fragment, the last step taken on it. `below` starts under that step. */
export function lastStep(
  journal: Journal,
  fragmentId: number | null,
  below = Number.MAX_SAFE_INTEGER,
): StoredUndoStep | null {
  return selectOne(
    journal,
    storedStepRow,
    `SELECT id, kind, fragment_id AS fragmentId, showing_id AS showingId, never_id AS neverId, edit_id AS editId,
       ${VERDICT_COLUMNS}
     FROM undo_steps WHERE (@fragmentId IS NULL OR fragment_id = @fragmentId) AND id < @below ORDER BY id DESC LIMIT 1`,
    { fragmentId, below },
  );
}

export function dropStep(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM undo_steps WHERE id = @id', { id });
}

export function dropNeverStep(journal: Journal, neverId: number): void {
  execute(journal, 'DELETE FROM undo_steps WHERE never_id = @neverId', { neverId });
}
