import { z } from 'zod';
import { execute, selectOne, type Journal } from '../sql.ts';
import { VERDICT_COLUMNS, verdictRow } from './verdicts.ts';

const stepSchema = z.discriminatedUnion('kind', [
  /** Holds the verdict that was replaced. */
  verdictRow.extend({ kind: z.literal('verdict'), fragmentId: z.number() }),
  z.object({ kind: z.literal('later'), fragmentId: z.number(), showingId: z.number() }),
  z.object({ kind: z.literal('edit'), fragmentId: z.number().nullable(), editId: z.number() }),
  z.object({ kind: z.literal('never'), neverId: z.number() }),
  /** Of a tidy item. */
  z.object({ kind: z.literal('dismissal'), dismissalKey: z.string() }),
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
  dismissalKey: null,
};

export function pushStep(journal: Journal, step: UndoStep): void {
  execute(
    journal,
    `INSERT INTO undo_steps
     VALUES (NULL, @kind, @fragmentId, @showingId, @neverId, @editId, @verdict, @dismissedAs, @remark, @judgedMs,
       @dismissalKey)`,
    { ...UNUSED, ...step },
  );
}

/** The top of the stack or, given the id of a fragment or a tidy item, the last step taken on it. `below` starts under that step. */
export function lastStep(
  journal: Journal,
  subject: number | string | null,
  below = Number.MAX_SAFE_INTEGER,
): StoredUndoStep | null {
  return selectOne(
    journal,
    storedStepRow,
    `SELECT id, kind, fragment_id AS fragmentId, showing_id AS showingId, never_id AS neverId, edit_id AS editId,
       dismissal_key AS dismissalKey, ${VERDICT_COLUMNS}
     FROM undo_steps WHERE id < @below AND (@subject IS NULL OR fragment_id = @subject
       OR edit_id IN (SELECT edit_id FROM tidy_edits WHERE item_id = @subject)
       OR dismissal_key IN (SELECT key FROM tidy_dismissals WHERE item_id = @subject))
     ORDER BY id DESC LIMIT 1`,
    { subject, below },
  );
}

export function dropStep(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM undo_steps WHERE id = @id', { id });
}

export function dropNeverStep(journal: Journal, neverId: number): void {
  execute(journal, 'DELETE FROM undo_steps WHERE never_id = @neverId', { neverId });
}
