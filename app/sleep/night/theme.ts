import { findAnswersTo } from '../../actions/answer/questions.ts';
import type { OpenFolder } from '../../actions/read/open-folder.ts';
import type { SourceQuote } from '../../contract/thought.ts';
import { toQuote } from '../../floor/explain/quote.ts';
import { waitingQuestions } from '../../journal/answers/questions.ts';
import type { Night } from './night.ts';

/** A question that the user left to sleep on, with the passages that answer it and the folder that holds them. */
export interface Theme {
  readonly question: string;
  readonly folder: OpenFolder;
  readonly sources: readonly SourceQuote[];
}

/** The question that the next morning answers first. Null if none waits, or nothing in the notes bears on it. */
export async function findTheme(night: Night): Promise<Theme | null> {
  const [question] = waitingQuestions(night.context.journal);
  const found = question && (await findAnswersTo(night.context, night.folders, question, night));
  if (!found?.answers.length) return null;
  const sources = found.answers.map(({ note, found: excerpt }) => {
    const { path = '', title = '' } = found.floor.notes[note] ?? {};
    return { path, title, quote: toQuote(excerpt).text };
  });
  return { question: found.question.text, folder: found.folder, sources };
}
