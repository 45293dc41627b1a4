import { MAX_QUESTION_CHARACTERS, type Asked, type NoteAnswer } from '../../contract/calls/answers.ts';
import { LullError } from '../../contract/errors.ts';
import type { Fragment } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import { highest } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import type { Asking } from '../../floor/answer/query.ts';
import { search, type Answer } from '../../floor/answer/search.ts';
import { toQuote } from '../../floor/explain/quote.ts';
import { pathOf, type Floor } from '../../floor/index/floor.ts';
import { addQuestionCard, passagesGivenFor } from '../../journal/answers/questions.ts';
import { saveWritingPair } from '../../journal/answers/writing.ts';
import { transact } from '../../journal/sql.ts';
import { findTyped, withoutExtension } from '../../notes/files/paths.ts';
import { clip } from '../../text/prose.ts';
import type { Context } from '../context.ts';
import { pathsMeantBy } from '../privacy/never-path.ts';
import { requireNotes, withFolders } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { findFragment } from '../review/verdicts.ts';
import { askingFor, citeAnswer, prepareSearch, toWritingPair } from './search.ts';

const ANSWERS = 10;

interface Found {
  readonly folder: OpenFolder;
  readonly floor: Floor;
  readonly asking: Asking;
  readonly answer: Answer;
}

export function ask(context: Context, asked: Asked, work: Work): Promise<NoteAnswer[]> {
  return withAnswers(context, asked, work, (found) =>
    highest(found, ANSWERS, ({ answer }) => answer.score).map(({ folder, floor, answer }) => ({
      folder: folder.root,
      to: pathOf(floor, answer.note),
      title: floor.notes[answer.note]?.title ?? '',
      score: answer.score,
      quote: toQuote(answer.found),
    })),
  );
}

/** An answer to a note becomes a pair, and one to a text a question's card. Neither waits for a morning. */
export function answerCard(
  context: Context,
  { asked, folder: root, to }: Input<'answerCard'>,
  work: Work,
): Promise<Fragment> {
  return withAnswers(context, asked, work, (all) => {
    const found = all.find(
      ({ folder, floor, answer }) => folder.root === root && pathOf(floor, answer.note) === to,
    );
    if (!found) throw new LullError(`${to} is no longer among the answers. Ask again.`);
    const id = transact(context.journal, () => saveCard(context, found));
    if (id === null) throw new LullError('You have had this pair before, and had Lull forget it.');
    return findFragment(context, id);
  });
}

function saveCard({ journal, now }: Context, { folder, floor, asking, answer }: Found): number | null {
  if (asking.note !== undefined)
    return saveWritingPair(journal, folder, toWritingPair(folder, floor, asking.note, answer), now());
  const whole = asking.passages.map(({ text }) => text).join(' ');
  const text = clip(whole.replace(/\s+/g, ' '), MAX_QUESTION_CHARACTERS);
  const sources = citeAnswer(folder, floor, answer);
  const earlier = passagesGivenFor(journal, text, false).find(({ noteId }) => noteId === sources[0]?.noteId);
  const card = { text, sleptOn: false, score: answer.score, createdMs: now(), folderId: folder.id, sources };
  return earlier?.id ?? addQuestionCard(journal, card);
}

/** A text is put to every folder in view, and a note only to its own. */
async function withAnswers<T>(
  context: Context,
  asked: Asked,
  work: Work,
  use: (found: Found[]) => T,
): Promise<T> {
  if ('text' in asked && asked.text.trim() === '') throw new LullError('There is nothing to ask.');
  return withFolders(context, work, async (open, problems) => {
    const folders = requireNotes(open, problems);
    const askings =
      'text' in asked
        ? folders.map((folder) => ({ folder, asking: askingFor(asked.text) }))
        : [findNote(folders, asked)];
    const found: Found[] = [];
    for (const { folder, asking } of askings) {
      const { floor, queries } = await prepareSearch(context, folder, [asking], work);
      const answers = queries.flatMap((query) => search(floor, query, { count: ANSWERS }));
      found.push(...answers.map((answer) => ({ folder, floor, asking, answer })));
    }
    return use(found);
  });
}

function findNote(
  folders: readonly OpenFolder[],
  { note: typed, folder: root }: Extract<Asked, { note: string }>,
): Pick<Found, 'folder' | 'asking'> {
  const [match, other] = folders
    .filter((folder) => root === undefined || folder.root === root)
    .flatMap((folder) => {
      const { graph, passagesOf } = folder.corpus;
      const [entries, meant] = [[...graph.notes.entries()], pathsMeantBy(typed, folder.root)];
      const [note] =
        findTyped(entries, meant, ([, { path }]) => path) ??
        findTyped(entries, meant, ([, { path }]) => withoutExtension(path)) ??
        [];
      return note === undefined ? [] : { folder, asking: { note, passages: passagesOf(note) } };
    });
  if (!match)
    throw new LullError(`${typed} is not among the notes that Lull reads. \`lull graph\` lists those.`);
  if (other) throw new LullError(`${typed} is in more than one of your folders. Give its full path.`);
  return match;
}
