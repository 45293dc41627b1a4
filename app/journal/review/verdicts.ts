import { z } from 'zod';
import type { TasteReport } from '../../contract/calls/review.ts';
import { dismissalSchema, verdictSchema } from '../../contract/fragment.ts';
import { laneSchema } from '../../contract/resonance.ts';
import { TRAIT_COLUMNS } from '../cards/resonances.ts';
import { traitsSchema } from '../../contract/resonance.ts';
import { indexFragment } from '../cards/search.ts';
import { execute, FRAGMENT_IN_VIEW, selectAll, selectOne, type Journal } from '../sql.ts';

export const VERDICT_COLUMNS = 'verdict, dismissed_as AS dismissedAs, remark, judged_ms AS judgedMs';
export const verdictRow = z.object({
  verdict: verdictSchema.nullable(),
  dismissedAs: dismissalSchema.nullable(),
  remark: z.string().nullable(),
  judgedMs: z.number().nullable(),
});
export type StoredVerdict = z.infer<typeof verdictRow>;

export function verdictOf(journal: Journal, id: number): StoredVerdict | null {
  return selectOne(journal, verdictRow, `SELECT ${VERDICT_COLUMNS} FROM fragments WHERE id = @id`, {
    id,
  });
}

export function setVerdict(journal: Journal, id: number, given: StoredVerdict): void {
  const { verdict, dismissedAs, remark, judgedMs } = given;
  execute(
    journal,
    `UPDATE fragments SET verdict = @verdict, dismissed_as = @dismissedAs, remark = @remark, judged_ms = @judgedMs
     WHERE id = @id`,
    { id, verdict, dismissedAs, remark, judgedMs },
  );
  indexFragment(journal, id);
}

const remarkRow = z.object({ id: z.number(), judgedMs: z.number() });

/** The promotions with a thought of the user's, oldest first. */
export function remarksBefore(
  journal: Journal,
  folders: readonly string[],
  beforeMs: number,
): z.infer<typeof remarkRow>[] {
  return selectAll(
    journal,
    remarkRow,
    `SELECT id, judged_ms AS judgedMs FROM visible_fragments AS f
     WHERE verdict = 'promoted' AND remark IS NOT NULL AND judged_ms < @beforeMs AND ${FRAGMENT_IN_VIEW} ORDER BY judged_ms, id`,
    { folders, beforeMs },
  );
}

/** Taste follows what the user likes now, and costs the same after years. */
const VERDICTS_LEARNT = 500;

const learntRow = traitsSchema
  .extend({ verdict: verdictSchema, dismissedAs: dismissalSchema.nullable(), score: z.number() })
  .transform(({ verdict, dismissedAs, score, ...traits }) => ({ verdict, dismissedAs, score, traits }));

/** The verdicts that taste learns from, oldest first. An answer is not the floor's choice, and teaches it nothing. */
export function recentVerdicts(journal: Journal): z.infer<typeof learntRow>[] {
  return selectAll(
    journal,
    learntRow,
    `SELECT verdict, dismissed_as AS dismissedAs, score, ${TRAIT_COLUMNS}
     FROM visible_fragments JOIN resonances ON fragment_id = id
     WHERE verdict IS NOT NULL AND found_by <> 'writing'
       AND judged_ms > (SELECT coalesce(max(at_ms), 0) FROM taste_resets)
     ORDER BY judged_ms DESC, id DESC LIMIT ${VERDICTS_LEARNT}`,
  ).reverse();
}

export function resetTaste(journal: Journal, atMs: number): void {
  execute(journal, 'INSERT INTO taste_resets VALUES (@atMs)', { atMs });
}

export function tasteReport(journal: Journal): TasteReport {
  const counts = selectAll(
    journal,
    z.object({ lane: laneSchema, judged: z.number(), promoted: z.number() }),
    `SELECT lane, count(*) AS judged, sum(verdict = 'promoted') AS promoted
     FROM visible_fragments JOIN resonances ON fragment_id = id WHERE verdict IS NOT NULL GROUP BY lane`,
  );
  return {
    lanes: laneSchema.options.map(
      (lane) => counts.find((row) => row.lane === lane) ?? { lane, judged: 0, promoted: 0 },
    ),
    learntFrom: recentVerdicts(journal).length,
  };
}
