import type { Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { folderNames } from '../../contract/folder-names.ts';
import { answerJson } from '../../contract/fragment-json.ts';
import { MAX_ASKED_CHARACTERS, type Asked, type NoteAnswer } from '../../contract/calls/answers.ts';
import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { markedQuote } from '../cards.ts';
import { countArgument, reportingCommand, run, withAdHocFolders, type Report } from '../run.ts';
import { bold, dim, readStdin } from '../terminal.ts';
import { promoteReport } from './review.ts';

const MOST_PLACES = 100;

interface AskOptions {
  readonly note?: string;
  readonly promote?: number;
}

async function askedBy(words: readonly string[], note: string | undefined): Promise<Asked> {
  if ((note === undefined) === (words.length === 0))
    throw new LullError('Give one thing to ask: a text, - to read it from stdin, or --note PATH.');
  if (note !== undefined) return { note };
  const text = words.join(' ') === '-' ? await readStdin() : words.join(' ');
  if (text.length > MAX_ASKED_CHARACTERS)
    throw new LullError(`That is too long to ask: the limit is ${MAX_ASKED_CHARACTERS} characters.`);
  return { text };
}

function renderAnswer({ title, folder, to, quote }: NoteAnswer, place: number, { folders }: Context): string {
  const where = `${folders.length > 1 ? `${folderNames(folders).get(folder)}: ` : ''}${to}:${quote.line}`;
  const heading = `${dim(`${place}.`)} ${bold(title)} ${dim(where)}`;
  return quote.text === '' ? heading : `${heading}\n    ${markedQuote(quote)}`;
}

async function ask(context: Context, asked: Asked, place: number | undefined, work: Work): Promise<Report> {
  const actions = await import('../../actions/answer/ask.ts');
  const answers = await actions.ask(context, asked, work);
  if (place !== undefined) {
    const answer = answers[place - 1];
    if (!answer) throw new LullError(`There is no answer ${place}.`);
    const { id } = await actions.answerCard(context, { asked, ...answer }, work);
    return promoteReport(context, { id }, work);
  }
  const hint = dim(
    'Ask again with `--promote N` to keep one; `lull link` can then write it into your notes.',
  );
  const rendered = answers.map((answer, at) => renderAnswer(answer, at + 1, context));
  return {
    json: { answers: answers.map(answerJson) },
    text: () =>
      answers.length > 0 ? [...rendered, hint].join('\n\n') : 'Nothing in your notes answers that.',
  };
}

export function askCommand(program: Command): void {
  reportingCommand(program, 'ask', 'show the notes that answer a text or a note, with their passages')
    .argument('[text...]', 'a title, a question or a thought; - reads it from stdin')
    .option('--note <path>', 'ask with this note, for the notes that it is not yet linked with')
    .option('--promote <n>', 'keep the answer in that place as a fragment', countArgument(MOST_PLACES))
    .action((words: string[], { note, promote }: AskOptions, command: Command) =>
      run(command, async (context, work) =>
        ask(withAdHocFolders(context, command), await askedBy(words, note), promote, work),
      ),
    );
}
