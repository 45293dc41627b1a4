import { z } from 'zod';
import { moodSchema } from '../contract/sleep.ts';
import { windowOf } from '../cycle/days.ts';
import { transact, type Journal } from './open.ts';
import { execute, selectAll, selectNumbers } from './sql.ts';

const anchorRow = moodSchema.extend({
  hash: z.string(),
  writtenMs: z.number(),
  feeling: z.string(),
  intensity: z.number(),
});
export type Anchor = z.infer<typeof anchorRow>;

export function isPassageRead(journal: Journal, hash: string): boolean {
  return selectNumbers(journal, 'SELECT 1 FROM passages_read WHERE hash = @hash', { hash }).length > 0;
}

/** Notes that light sleep has been through these passages, and keeps the anchor that it found among them. */
export function saveReading(
  journal: Journal,
  passages: readonly Pick<Anchor, 'hash' | 'writtenMs'>[],
  anchor: Anchor | null,
): void {
  transact(journal, () => {
    for (const { hash, writtenMs } of passages) {
      execute(journal, 'INSERT OR IGNORE INTO passages_read VALUES (@hash, @writtenMs)', { hash, writtenMs });
    }
    if (anchor === null) return;
    execute(
      journal,
      `INSERT OR IGNORE INTO anchors
       VALUES (@hash, @writtenMs, @feeling, @intensity, @pleasure, @arousal, @dominance, NULL)`,
      anchor,
    );
  });
}

/** The anchors in a day's window that have served no other day, strongest first. */
export function anchorsOf(journal: Journal, day: string | null): Anchor[] {
  if (day === null) return [];
  return selectAll(
    journal,
    anchorRow,
    `SELECT *, written_ms AS writtenMs FROM anchors
     WHERE written_ms >= @fromMs AND written_ms < @untilMs AND coalesce(served_day, @day) = @day
     ORDER BY intensity DESC, written_ms DESC`,
    { day, ...windowOf(day) },
  );
}

/** True also after the user has deleted the narrative. */
export function anchorsHaveServed(journal: Journal, day: string): boolean {
  return selectNumbers(journal, 'SELECT 1 FROM anchors WHERE served_day = @day', { day }).length > 0;
}

export function dropAnchorsBefore(journal: Journal, timeMs: number): void {
  execute(journal, 'DELETE FROM anchors WHERE written_ms < @timeMs', { timeMs });
  execute(journal, 'DELETE FROM passages_read WHERE written_ms < @timeMs', { timeMs });
}
