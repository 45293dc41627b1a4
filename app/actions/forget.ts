import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MINUTE_MS } from '../contract/dates.ts';
import { LullError } from '../contract/errors.ts';
import type { Forgetting } from '../contract/forget.ts';
import type { Work } from '../contract/work.ts';
import { backUp } from '../journal/backups.ts';
import { adHocFolders, knownFolders } from '../journal/folders.ts';
import { compact, countForgettable, deleteForgettable, isQuoted } from '../journal/forget.ts';
import { knownNotes } from '../journal/notes.ts';
import { transact } from '../journal/open.ts';
import { setAsideFiles } from '../journal/recovery.ts';
import { stemOf } from '../notes/names.ts';
import { indexFileOf } from '../notes/read-folder.ts';
import { realFolder } from '../runtime/settings-file.ts';
import { BACKUP_LEASE } from './back-up.ts';
import { checkCitations, checkEdits } from './check-citations.ts';
import type { Context } from './context.ts';
import type { OpenFolder } from './folders.ts';
import { updateNotes } from './follow-notes.ts';
import { refresh } from './refresh.ts';
import { SLEEP_LEASE } from './sleep/due.ts';
import { takeTurn } from './take-turn.ts';

/** A model that is at work holds the notes as it read them, and would store their words again. */
const WHILE_AWAKE = {
  name: SLEEP_LEASE,
  durationMs: 10 * MINUTE_MS,
  busy: 'The model is at work on your notes. Forget when it has finished, or stop it first.',
};

/** The data folder is one whole, whichever folders are in view. */
function withEveryFolder(context: Context): Context {
  const { journal, settings, folders } = context;
  return {
    ...context,
    folders: [...new Set([...folders, ...settings.notes.map(realFolder), ...adHocFolders(journal)])],
  };
}

function removedFolders({ journal, folders }: Context): { id: number; path: string }[] {
  return knownFolders(journal).filter(({ path }) => !folders.includes(path));
}

function plan(context: Context): Forgetting {
  const { journal, home } = context;
  return {
    ...countForgettable(journal),
    folders: removedFolders(context).flatMap(({ id, path }) => (isQuoted(journal, id) ? path : [])),
    damaged: setAsideFiles(home.journalFile).map((file) => basename(file)),
  };
}

export function previewForget(given: Context, work: Work): Promise<Forgetting> {
  const context = withEveryFolder(given);
  return refresh(context, work, () => plan(context));
}

/**
 * Leaves no words in the data folder but those that are in an included note now, or were when an unavailable one
 * was last read. `announce` is told first what will go.
 */
export function forget(
  given: Context,
  work: Work,
  announce?: (forgetting: Forgetting) => void,
): Promise<Forgetting> {
  const context = withEveryFolder(given);
  const { journal, home, now } = context;
  return takeTurn(context, WHILE_AWAKE, async () => {
    const forgetting = await refresh(context, work, (folders) => {
      const planned = plan(context);
      announce?.(planned);
      for (const { id } of removedFolders(context)) dropWords(context, id);
      transact(journal, () => deleteForgettable(journal));
      clearIndexes(context, folders);
      return planned;
    });
    const isCompact = compact(journal);
    await takeTurn(context, BACKUP_LEASE, () => backUp(journal, home.backupsFolder, now(), 1));
    for (const file of setAsideFiles(home.journalFile)) rmSync(file, { force: true });
    if (!isCompact)
      throw new LullError(
        'Another program is reading the journal, so old text is left in it. Close that, and forget again.',
      );
    return forgetting;
  });
}

/** Treats every note of a folder as if it had been emptied. */
function dropWords({ journal }: Context, id: number): void {
  updateNotes(
    journal,
    knownNotes(journal, id).map((before) => ({ before, after: { ...before, title: stemOf(before.path) } })),
  );
  checkCitations(journal, { id, reading: null });
  checkEdits(journal, { id, reading: null });
}

/** The index of a folder that was not just read may hold anything. It is a cache, and is built again. */
function clearIndexes({ home }: Context, folders: readonly OpenFolder[]): void {
  for (const { reading } of folders) reading.compactIndex();
  const current = folders.map(({ root }) => indexFileOf(home.indexFolder, root));
  for (const name of existsSync(home.indexFolder) ? readdirSync(home.indexFolder) : []) {
    const file = join(home.indexFolder, name);
    if (!current.some((kept) => file.startsWith(kept))) rmSync(file, { force: true });
  }
}
