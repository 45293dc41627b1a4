import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import type { Forgetting } from '../../contract/forget.ts';
import type { Work } from '../../contract/work.ts';
import { chosenFolders, isLeftOut } from '../../home/chosen-folders.ts';
import { removeFile } from '../../home/files.ts';
import { backUp, setAsideFiles } from '../../journal/backups.ts';
import { adHocFolders, knownFolders } from '../../journal/notes/folders.ts';
import { compact, countForgettable, deleteForgettable, isQuoted } from '../../journal/notes/forget.ts';
import { knownNotes } from '../../journal/notes/notes.ts';
import { transact } from '../../journal/sql.ts';
import { stemOf } from '../../notes/files/paths.ts';
import { cacheFilesOf } from '../../notes/index/cache-names.ts';
import type { Context } from '../context.ts';
import { LEASES, withLease } from '../leases.ts';
import { checkCitations, checkEdits } from '../read/check-citations.ts';
import { refresh } from '../read/folders.ts';
import { updateNotes } from '../read/follow-notes.ts';
import type { OpenFolder } from '../read/open-folder.ts';

/** A model that is at work holds the notes as it read them, and would store their words again. */
const WITHOUT_MODEL = {
  ...LEASES.sleep,
  busy: 'The model is at work on your notes. Forget when it has finished, or stop it first.',
};

const WITHOUT_EMBEDDING = { ...WITHOUT_MODEL, ...LEASES.embed };

/** The data folder is one whole, whichever folders are in view. */
function withEveryFolder(context: Context): Context {
  const { journal, settings, folders } = context;
  const adHoc = adHocFolders(journal).filter((folder) => !isLeftOut(settings, folder));
  return {
    ...context,
    folders: [...new Set([...folders, ...chosenFolders(settings), ...adHoc])],
  };
}

function removedFolders({ journal, folders }: Context): { id: number; path: string }[] {
  return knownFolders(journal).filter(({ path }) => !folders.includes(path));
}

function forgettable(context: Context): Forgetting {
  const { journal, home } = context;
  return {
    ...countForgettable(journal),
    folders: removedFolders(context).flatMap(({ id, path }) => (isQuoted(journal, id) ? path : [])),
    damaged: setAsideFiles(home.journalFile).map((file) => basename(file)),
  };
}

export function previewForget(given: Context, work: Work): Promise<Forgetting> {
  const context = withEveryFolder(given);
  return refresh(context, work, () => forgettable(context));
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
  return withLease(context, WITHOUT_MODEL, async () => {
    const forgetting = await withLease(context, WITHOUT_EMBEDDING, () =>
      refresh(context, work, (folders) => {
        const found = forgettable(context);
        announce?.(found);
        for (const { id } of removedFolders(context)) dropWords(context, id);
        transact(journal, () => deleteForgettable(journal));
        clearIndexes(context, folders);
        return found;
      }),
    );
    const isCompact = compact(journal);
    await withLease(context, LEASES.backup, () => backUp(journal, home.backupsFolder, now(), 1));
    for (const file of setAsideFiles(home.journalFile)) removeFile(file);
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
  const current = folders.map(({ root }) => cacheFilesOf(home.indexFolder, root).index);
  for (const name of existsSync(home.indexFolder) ? readdirSync(home.indexFolder) : []) {
    const file = join(home.indexFolder, name);
    if (!current.some((kept) => file.startsWith(kept))) removeFile(file);
  }
}
