import { Option, type Command } from 'commander';
import { closeQuestion, findQuestion } from '../../actions/answer/close-question.ts';
import type { Context } from '../../actions/context.ts';
import { MAX_NIGHTS, type Question } from '../../contract/calls/answers.ts';
import { LullError } from '../../contract/errors.ts';
import { questionState } from '../../contract/answer-wording.ts';
import { listQuestions } from '../../journal/answers/questions.ts';
import { countArgument, questionArgument, reportingCommand, run, type Report } from '../run.ts';
import { dim, plain } from '../terminal.ts';

interface SleepOnOptions {
  readonly nights: number;
  readonly list?: boolean;
  readonly keep?: number;
  readonly remove?: number;
}

function renderQuestion(question: Question): string {
  return `${dim(`[${question.id}]`)} ${plain(question.text)}\n    ${dim(questionState(question))}`;
}

async function sleepOn(context: Context, words: readonly string[], options: SleepOnOptions): Promise<Report> {
  const { nights, list, keep, remove } = options;
  const [hasText, hasOption] = [words.length > 0, (list ?? keep ?? remove) !== undefined];
  if (hasText === hasOption)
    throw new LullError('Give either a question, or one of --list, --keep ID and --remove ID.');
  if (list) {
    const questions = listQuestions(context.journal);
    return {
      json: { questions },
      text: () => questions.map(renderQuestion).join('\n\n') || 'No question waits.',
    };
  }
  if (remove !== undefined) {
    const closed = closeQuestion(context, { id: remove });
    return { json: closed, text: () => `Closed “${plain(closed.text)}”.` };
  }
  const actions = await import('../../actions/answer/questions.ts');
  const text = keep === undefined ? words.join(' ') : findQuestion(context, keep).text;
  const question = actions.sleepOn(context, { text, nights });
  return { json: question, text: () => renderQuestion(question) };
}

export function sleepOnCommand(program: Command): void {
  reportingCommand(program, 'sleep-on', 'leave a question for the next morning to answer')
    .argument('[text...]', 'a question or a half-thought')
    .option(
      '--nights <n>',
      'how many mornings answer it, each with other passages',
      countArgument(MAX_NIGHTS),
      1,
    )
    .addOption(new Option('--list', 'show the questions').conflicts(['keep', 'remove']))
    .addOption(new Option('--keep <id>', 'sleep on that question again').argParser(questionArgument))
    .addOption(
      new Option('--remove <id>', 'close that question').argParser(questionArgument).conflicts('keep'),
    )
    .action((words: string[], options: SleepOnOptions, command: Command) =>
      run(command, (context) => sleepOn(context, words, options)),
    );
}
