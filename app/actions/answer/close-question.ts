import type { Question } from '../../contract/calls/answers.ts';
import { LullError } from '../../contract/errors.ts';
import type { Input } from '../../contract/ipc.ts';
import { deleteQuestion, listQuestions } from '../../journal/answers/questions.ts';
import type { Context } from '../context.ts';

export function findQuestion({ journal }: Context, id: number): Question {
  const question = listQuestions(journal).find((each) => each.id === id);
  if (!question) throw new LullError(`There is no question ${id}. It may have been closed already.`);
  return question;
}

/** Its cards stay. */
export function closeQuestion(context: Context, { id }: Input<'closeQuestion'>): Question {
  const question = findQuestion(context, id);
  deleteQuestion(context.journal, id);
  return question;
}
