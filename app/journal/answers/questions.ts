import { z } from 'zod';
import { questionSchema, type Question } from '../../contract/calls/answers.ts';
import { DAY_MS } from '../../contract/dates.ts';
import type { QuestionFragment } from '../../contract/fragment.ts';
import { addFragment } from '../cards/fragments.ts';
import { indexFragment } from '../cards/search.ts';
import { addCitations, type Citation } from '../notes/citations.ts';
import { execute, selectAll, selectOne, type Journal } from '../sql.ts';

/** An answered question can be kept again for this long. */
const DAYS_KEPT = 7;
const COLUMNS = 'id, text, asked_ms AS askedMs, nights, answered_ms AS answeredMs';

export function saveQuestion(journal: Journal, text: string, nights: number, nowMs: number): Question {
  const sql = `INSERT INTO questions (text, asked_ms, nights) VALUES (@text, @nowMs, @nights)
    ON CONFLICT DO UPDATE SET nights = @nights RETURNING ${COLUMNS}`;
  return questionSchema.parse(selectOne(journal, questionSchema, sql, { text, nights, nowMs }));
}

/** Those that wait come first, and among them the one that has gone longest without an answer. */
export function listQuestions(journal: Journal): Question[] {
  const sql = `SELECT ${COLUMNS} FROM questions ORDER BY nights = 0, answered_ms, id`;
  return selectAll(journal, questionSchema, sql);
}

export function waitingQuestions(journal: Journal): Question[] {
  return listQuestions(journal).filter(({ nights }) => nights > 0);
}

export function deleteQuestion(journal: Journal, id: number): Question | null {
  return selectOne(journal, questionSchema, `DELETE FROM questions WHERE id = @id RETURNING ${COLUMNS}`, {
    id,
  });
}

/** Uses up one of its nights. False if it has been closed or answered since it was read. */
export function spendNight(journal: Journal, { id, answeredMs }: Question, nowMs: number): boolean {
  const sql = `UPDATE questions SET nights = nights - 1, answered_ms = @nowMs
    WHERE id = @id AND nights > 0 AND answered_ms IS @answeredMs`;
  return execute(journal, sql, { id, answeredMs, nowMs }) > 0;
}

/** Lets go of the questions that were answered and not kept, and of answers that were only looked at in the search. */
export function dropOldQuestions(journal: Journal, nowMs: number): void {
  const before = { beforeMs: nowMs - DAYS_KEPT * DAY_MS };
  execute(journal, 'DELETE FROM questions WHERE nights = 0 AND answered_ms < @beforeMs', before);
  execute(
    journal,
    `DELETE FROM fragments WHERE id IN (SELECT fragment_id FROM question_cards WHERE NOT slept_on)
       AND verdict IS NULL AND created_ms < @beforeMs AND id NOT IN (SELECT fragment_id FROM edits)`,
    before,
  );
}

interface NewCard extends Pick<QuestionFragment, 'text' | 'sleptOn' | 'score' | 'createdMs'> {
  readonly folderId: number;
  readonly sources: readonly Citation[];
}

export function addQuestionCard(journal: Journal, { sources, ...card }: NewCard): number {
  const id = addFragment(journal, { ...card, kind: 'question' });
  execute(journal, 'INSERT INTO question_cards VALUES (@id, @text, @sleptOn)', { id, ...card });
  addCitations(journal, { fragmentId: id }, sources);
  indexFragment(journal, id);
  return id;
}

const givenRow = z.object({ id: z.number(), noteId: z.number(), quote: z.string() });

/** The passages on the cards of a question: those of the mornings, or those that were kept from asking at once. */
export function passagesGivenFor(
  journal: Journal,
  text: string,
  sleptOn: boolean,
): z.infer<typeof givenRow>[] {
  return selectAll(
    journal,
    givenRow,
    `SELECT f.id, note_id AS noteId, quote ->> '$.text' AS quote
     FROM question_cards JOIN visible_fragments AS f ON f.id = question_cards.fragment_id
     JOIN citations USING (fragment_id)
     WHERE text = @text AND slept_on = @sleptOn AND role = 'source' AND quote ->> '$.gone' IS NULL`,
    { text, sleptOn },
  );
}
