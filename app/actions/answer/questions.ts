import { MAX_QUESTION_CHARACTERS, type Question } from '../../contract/calls/answers.ts';
import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import { highest } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { answerQuestion } from '../../floor/answer/question.ts';
import type { Answer } from '../../floor/answer/search.ts';
import type { Floor } from '../../floor/index/floor.ts';
import { passagesGivenFor, saveQuestion, waitingQuestions } from '../../journal/answers/questions.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { askingFor, prepareSearch } from './search.ts';

const MAX_WAITING = 20;

export function sleepOn({ journal, now }: Context, { text, nights }: Input<'sleepOn'>): Question {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line === '') throw new LullError('There is nothing to sleep on.');
  if (line.length > MAX_QUESTION_CHARACTERS) {
    throw new LullError(
      `A question may have ${MAX_QUESTION_CHARACTERS} characters. Write a longer one as a note, and the next morning answers that.`,
    );
  }
  const masked = maskSecrets(line);
  if (waitingQuestions(journal).filter((other) => other.text !== masked).length >= MAX_WAITING)
    throw new LullError(
      `${MAX_WAITING} questions are waiting already, and a morning answers two. Close one first.`,
    );
  return saveQuestion(journal, masked, nights, now());
}

export interface QuestionAnswers {
  readonly question: Question;
  readonly folder: OpenFolder;
  readonly floor: Floor;
  /** Best first. None if Lull found nothing that it has not given before. */
  readonly answers: readonly Answer[];
}

/** A card's passages come from one folder, so that saving it moves no text between folders: the one that answers best. */
export async function findAnswersTo(
  context: Context,
  folders: readonly OpenFolder[],
  question: Question,
  work: Work,
): Promise<QuestionAnswers | undefined> {
  const given = passagesGivenFor(context.journal, question.text, true).map(({ quote }) => quote);
  const found: QuestionAnswers[] = [];
  for (const folder of folders) {
    const { floor, queries } = await prepareSearch(context, folder, [askingFor(question.text)], work);
    const answers = queries.flatMap((query) => answerQuestion(floor, query, given));
    found.push({ question, folder, floor, answers });
  }
  return highest(found, 1, ({ answers }) => answers[0]?.merit ?? 0)[0];
}
