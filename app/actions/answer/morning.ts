import { localDate } from '../../contract/dates.ts';
import { highest } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import {
  addQuestionCard,
  dropOldQuestions,
  spendNight,
  waitingQuestions,
} from '../../journal/answers/questions.ts';
import { deferredAnswerIds } from '../../journal/answers/showings.ts';
import { saveWritingPair, setWritingMark, writingMarkOf } from '../../journal/answers/writing.ts';
import { addShowings, startMorning } from '../../journal/review/mornings.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { freeAnswerPlaces } from '../review/morning.ts';
import { findAnswersTo, type QuestionAnswers } from './questions.ts';
import { citeAnswer } from './search.ts';
import { answerWriting, lastWrittenMs, newSinceMs, type WritingCard } from './writing.ts';

/**
 * Opens today's morning with its answers: to questions, those put off until today, and to new writing. That happens
 * once a day, so what is written or asked afterwards is for tomorrow. Whatever finds no place waits for the next.
 */
export async function openWithAnswers(
  context: Context,
  open: readonly OpenFolder[],
  work: Work,
): Promise<void> {
  const { journal } = context;
  const date = localDate(context.now());
  const isDue = ({ id, corpus }: OpenFolder): boolean =>
    corpus.graph.notes.length > 0 && writingMarkOf(journal, id)?.date !== date;
  const folders = open.filter(isDue);
  if (folders.length === 0) return;

  const places = freeAnswerPlaces(context, date);
  const questions: (QuestionAnswers | undefined)[] = [];
  for (const question of waitingQuestions(journal).slice(0, places))
    questions.push(await findAnswersTo(context, folders, question, work));
  const deferred = deferredAnswerIds(journal, context.folders, date).slice(0, places - questions.length);
  const writingPlaces = places - questions.length - deferred.length;
  const writing: WritingCard[] = [];
  if (writingPlaces > 0)
    for (const folder of folders) writing.push(...(await answerWriting(context, folder, work)));

  transact(journal, () => {
    // Another process may have opened the morning meanwhile.
    if (!folders.every(isDue)) return;
    const ids = [
      ...questions.flatMap((answered) => (answered ? (saveAnswers(context, answered) ?? []) : [])),
      ...deferred,
      ...highest(writing, writingPlaces, ({ worth }) => worth).flatMap(
        ({ folder, pair }) => saveWritingPair(journal, folder, pair, context.now()) ?? [],
      ),
    ];
    startMorning(journal, date, 0);
    addShowings(journal, date, ids);
    for (const folder of folders) {
      const untilMs = writingPlaces > 0 ? lastWrittenMs(context, folder) : newSinceMs(context, folder);
      setWritingMark(journal, folder.id, { date, untilMs });
    }
    dropOldQuestions(journal, context.now());
  });
}

/** Gives the card's id, or null if the question has been closed meanwhile. */
function saveAnswers(
  { journal, now }: Context,
  { question, folder, floor, answers }: QuestionAnswers,
): number | null {
  if (!spendNight(journal, question, now())) return null;
  return addQuestionCard(journal, {
    text: question.text,
    sleptOn: true,
    score: answers[0]?.score ?? 0,
    createdMs: now(),
    folderId: folder.id,
    sources: answers.flatMap((answer) => citeAnswer(folder, floor, answer)),
  });
}
