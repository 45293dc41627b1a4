import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { CheckPreview } from '../../contract/calls/checks.ts';
import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import type { Check } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { checkOf, checksRunOn, countCheckRun, saveCheck, type Checked } from '../../journal/cards/checks.ts';
import { transact } from '../../journal/sql.ts';
import { fileNameOf } from '../../notes/files/paths.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { findFragment } from '../review/verdicts.ts';
import { withDrafting } from '../review/write.ts';
import { toTidyItem, withOpenItems } from '../tidy/items.ts';
import { findProgram, wordsOf } from './find-program.ts';
import { promptFor, promptForItem, readAnswer } from './prompt.ts';
import { runProgram } from './run-program.ts';

// The outside check: one card goes to the user's own agent, when they ask and after they have seen it.

interface Card {
  readonly checked: Checked;
  readonly prompt: string;
  /** Those that its notes lie in. */
  readonly folders: readonly OpenFolder[];
}

/** Reads a card's folders first, so that nothing is sent or kept of a note that was excluded a moment ago. */
function withCard<T>(context: Context, id: number | string, work: Work, use: (card: Card) => T): Promise<T> {
  if (typeof id === 'string')
    return withOpenItems(context, { ids: [id] }, work, (items) => {
      const item = items.find((each) => each.id === id);
      if (!item) throw new LullError(`${id} is no longer on the tidy list.`);
      const folders = [...new Set(item.notes.map(({ folder }) => folder))];
      return use({ checked: id, prompt: promptForItem(toTidyItem(item)), folders });
    });
  const before = findFragment(context, id);
  const roots = [...new Set([before, ...before.notes].map(({ folder }) => folder))];
  if (!roots.every((root) => context.folders.includes(root)))
    throw new LullError('That card has a note that is not in one of your folders.');
  return withDrafting(context, [before], work, ({ folderAt }) => {
    const fragment = findFragment(context, id);
    return use({ checked: fragment, prompt: promptFor(fragment), folders: roots.map(folderAt) });
  });
}

function checksLeft({ journal, settings, now }: Context): number {
  return Math.max(0, settings.dailyChecks - checksRunOn(journal, localDate(now())));
}

export function previewCheck(
  context: Context,
  { id }: Input<'previewCheck'>,
  work: Work,
): Promise<CheckPreview> {
  const { checkCommand, checkSeconds } = context.settings;
  return withCard(context, id, work, ({ prompt }) => ({
    prompt,
    command: checkCommand === null ? null : wordsOf(checkCommand),
    seconds: checkSeconds,
    left: checksLeft(context),
  }));
}

export async function runCheck(
  context: Context,
  { id, ...shown }: Input<'runCheck'>,
  work: Work,
): Promise<Check> {
  const { journal, settings, now } = context;
  const { prompt, command, seconds } = await previewCheck(context, { id }, work);
  const [name, ...args] = command ?? [];
  if (!name)
    throw new LullError('No command is set for outside checks. `checkCommand` in the settings names one.');
  if (!isDeepStrictEqual(shown, { prompt, command }))
    throw new LullError('The card or the command has changed since it was shown, so nothing was sent.');
  const program = findProgram(name);
  transact(journal, () => {
    if (checksLeft(context) === 0)
      throw new LullError(
        `Today’s outside checks are used up. The settings allow ${settings.dailyChecks} a day.`,
      );
    countCheckRun(journal, localDate(now()));
  });

  const answer = readAnswer(
    await runProgram({ program: [...program, ...args], input: prompt, seconds }, work),
  );
  if (answer.verdict === '') throw new LullError('The command ended without an answer.');
  const check = { ...answer, program: basename(name), atMs: now(), verified: false as const };
  return withCard(context, id, work, (card) =>
    transact(journal, () => {
      if (card.prompt !== prompt)
        throw new LullError('The card changed while it was being checked, so the answer was not kept.');
      saveCheck(journal, card.checked, check, notesNamed(check, card.folders));
      if (!checkOf(journal, card.checked))
        throw new LullError('The answer names a note that is excluded, so it was not kept.');
      return check;
    }),
  );
}

/** The agent can open any file. These are the notes whose exclusion must take its answer with them. */
function notesNamed({ verdict, sources }: Check, folders: readonly OpenFolder[]): number[] {
  const text = [verdict, ...sources].join('\n');
  const isNamed = (path: string): boolean =>
    text
      .split(fileNameOf(path))
      .slice(0, -1)
      .some((before) => !/[\p{L}\p{N}_-]$/u.test(before));
  return folders.flatMap(({ corpus: { graph }, noteId }) =>
    [...graph.notes, ...graph.skipped.filter(({ kind }) => kind === 'excluded')]
      .filter(({ path }) => isNamed(path))
      .map(({ path }) => noteId(path)),
  );
}
