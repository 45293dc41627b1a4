import { z } from 'zod';
import type { Journal } from './open.ts';
import { execute, selectOne } from './sql.ts';
import { JUDGEMENT_COLUMNS, judgementRow } from './verdicts.ts';

const stepSchema = z.discriminatedUnion('kind', [
  /** Holds the judgement that was replaced. */
  judgementRow.extend({ kind: z.literal('verdict'), fragmentId: z.number() }),
  z.object({ kind: z.literal('later'), fragmentId: z.number(), showingId: z.number() }),
  z.object({ kind: z.literal('write'), fragmentId: z.number(), writeId: z.number() }),
  z.object({ kind: z.literal('mute'), muteId: z.number() }),
]);
export type UndoStep = z.infer<typeof stepSchema>;

const storedStepRow = stepSchema.and(z.object({ id: z.number() }));
export type StoredUndoStep = z.infer<typeof storedStepRow>;

const UNUSED = {
  fragmentId: null,
  showingId: null,
  muteId: null,
  writeId: null,
  verdict: null,
  dismissedAs: null,
  remark: null,
  judgedMs: null,
};

export function pushStep(journal: Journal, step: UndoStep): void {
  execute(
    journal,
    `INSERT INTO undo_steps
     VALUES (NULL, @kind, @fragmentId, @showingId, @muteId, @writeId, @verdict, @dismissedAs, @remark, @judgedMs)`,
    { ...UNUSED, ...step },
  );
}

/** The top of the stack or, given a fragment, the last step taken on it. */
export function lastStep(journal: Journal, fragmentId: number | null): StoredUndoStep | null {
  return selectOne(
    journal,
    storedStepRow,
    `SELECT id, kind, fragment_id AS fragmentId, showing_id AS showingId, mute_id AS muteId, write_id AS writeId,
       ${JUDGEMENT_COLUMNS}
     FROM undo_steps WHERE @fragmentId IS NULL OR fragment_id = @fragmentId ORDER BY id DESC LIMIT 1`,
    { fragmentId },
  );
}

export function dropStep(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM undo_steps WHERE id = @id', { id });
}
