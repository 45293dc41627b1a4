import { z } from 'zod';
import type { TasteReport } from '../contract/calls/review.ts';
import { dismissalSchema, verdictSchema } from '../contract/fragment.ts';
import { laneSchema } from '../contract/resonance.ts';
import type { Journal } from './open.ts';
import { TRAIT_COLUMNS, traitsRow } from './resonances.ts';
import { indexFragment } from './search.ts';
import { execute, selectAll, selectOne } from './sql.ts';

export const JUDGEMENT_COLUMNS = 'verdict, dismissed_as AS dismissedAs, remark, judged_ms AS judgedMs';
export const judgementRow = z.object({
  verdict: verdictSchema.nullable(),
  dismissedAs: dismissalSchema.nullable(),
  remark: z.string().nullable(),
  judgedMs: z.number().nullable(),
});
export type Judgement = z.infer<typeof judgementRow>;

export function judgementOf(journal: Journal, id: number): Judgement | null {
  return selectOne(journal, judgementRow, `SELECT ${JUDGEMENT_COLUMNS} FROM fragments WHERE id = @id`, {
    id,
  });
}

export function setJudgement(journal: Journal, id: number, judgement: Judgement): void {
  const { verdict, dismissedAs, remark, judgedMs } = judgement;
  execute(
    journal,
    `UPDATE fragments SET verdict = @verdict, dismissed_as = @dismissedAs, remark = @remark, judged_ms = @judgedMs
     WHERE id = @id`,
    { id, verdict, dismissedAs, remark, judgedMs },
  );
  indexFragment(journal, id);
}

/** Taste follows what the user likes now, and costs the same after years. */
const VERDICTS_LEARNT = 500;

const lessonRow = traitsRow
  .extend({ verdict: verdictSchema, dismissedAs: dismissalSchema.nullable(), score: z.number() })
  .transform(({ verdict, dismissedAs, score, ...traits }) => ({ verdict, dismissedAs, score, traits }));

/** The verdicts that taste learns from, oldest first. */
export function lessons(journal: Journal): z.infer<typeof lessonRow>[] {
  return selectAll(
    journal,
    lessonRow,
    `SELECT verdict, dismissed_as AS dismissedAs, score, ${TRAIT_COLUMNS}
     FROM visible_fragments JOIN resonances ON fragment_id = id
     WHERE verdict IS NOT NULL AND judged_ms > (SELECT coalesce(max(at_ms), 0) FROM taste_resets)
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
    learntFrom: lessons(journal).length,
  };
}
