import { isDeepStrictEqual } from 'node:util';
import memoize from 'memoize';
import type { Corpus } from '../../contract/graph.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import { chosenFolders } from '../../home/chosen-folders.ts';
import { changeNever, neverPlaces, readNever, type Never } from '../../home/never-file.ts';
import type { FolderIdentity } from '../../journal/cards/resonances.ts';
import type { Citation } from '../../journal/notes/citations.ts';
import { folderStatuses, moveFolder, recordFolderRead, registerFolder } from '../../journal/notes/folders.ts';
import { addNote, findNote, markChecked } from '../../journal/notes/notes.ts';
import { transact, withoutSync, type Journal } from '../../journal/sql.ts';
import type { Exclusions } from '../../notes/exclusion.ts';
import { stemOf } from '../../notes/files/paths.ts';
import { discardIndex } from '../../notes/index/cache-names.ts';
import { readFolder, type Reading } from '../../notes/read-folder.ts';
import type { Context, LastRead } from '../context.ts';
import { scoresVersionOf } from '../dream/ranking-version.ts';
import { embeddingsOf } from '../model/embeddings.ts';
import { checkCitations, checkEdits } from './check-citations.ts';
import { checkLanguage } from './check-language.ts';
import { findFormerFolder, followNotes, retirePairs } from './follow-notes.ts';

/** A folder that has just been read, and whose notes the journal has caught up with. */
export interface OpenFolder extends FolderIdentity {
  readonly root: string;
  readonly reading: Reading;
  readonly corpus: Corpus;
  /** What the sentence model has read of it by the first call. Null without the model. */
  readonly embeddings: () => Embeddings | null;
  /** This read found a note excluded that the journal had not known to be. */
  readonly hasNewExclusions: boolean;
  /** What to record for words that a model is given: the quote, and the notes that its passage is about. */
  readonly cite: (path: string, text: string) => Citation[];
}

export function isAdHoc({ settings }: Context, root: string): boolean {
  return !chosenFolders(settings).includes(root);
}

export function exclusionsOf(
  { settings, home }: Context,
  never: readonly Never[] = readNever(home.neverFile),
): Exclusions {
  return { globs: settings.exclude, tags: settings.excludeTags, never: neverPlaces(never) };
}

/** Reads a folder, and once more if a note of the "never" list turns out to have moved. */
async function read(context: Context, root: string, work: Work): Promise<Reading> {
  const { journal, home } = context;
  // A journal in memory is a rehearsal's, which saves nothing.
  const indexFolder = journal.memory ? null : home.indexFolder;
  const before = readNever(home.neverFile);
  const reading = await readFolder({ root, indexFolder, exclude: exclusionsOf(context, before) }, work);
  let isKept = false;
  try {
    const after = reading.followNever(before);
    if (!journal.memory && !isDeepStrictEqual(after, before))
      transact(journal, () => changeNever(home.neverFile, reading.followNever));
    isKept = isDeepStrictEqual(neverPlaces(after), neverPlaces(before));
    return isKept
      ? reading
      : await readFolder({ root, indexFolder, exclude: exclusionsOf(context, after) }, work);
  } finally {
    if (!isKept) reading.close();
  }
}

/** The caller closes `reading`. */
export async function openFolder(context: Context, root: string, work: Work): Promise<OpenFolder> {
  const { journal, settings, home } = context;
  context.lastReads?.delete(root);
  const exclusions = exclusionsOf(context);
  const reading = await read(context, root, work);
  try {
    const former = findFormerFolder(journal, root, reading, chosenFolders(settings));
    if (former) {
      transact(journal, () => moveFolder(journal, former.id, root));
      discardIndex(home.indexFolder, former.path);
    }
    const id = registerFolder(journal, root, isAdHoc(context, root));
    const hasNewExclusions = followNotes(journal, id, reading);
    const { corpus, excludedVersion } = reading;
    const noteId = noteIdsOf(journal, id, reading);
    checkCitations(journal, { id, reading, noteId });
    checkEdits(journal, { id, reading });
    retirePairs(journal, id, corpus.graph);
    await checkLanguage(journal, id, corpus);
    withoutSync(journal, () =>
      recordFolderRead(journal, id, { graph: corpus.graph, excludedVersion }, context.now()),
    );
    context.lastReads?.set(root, { id, root, reading, conditions: conditionsOf(context, root, exclusions) });
    return { ...asOpenFolder(context, { id, root, reading }), hasNewExclusions };
  } catch (error) {
    reading.close();
    throw error;
  }
}

/** Changes with the user's exclusions, and when any process reads the folder again. */
export function conditionsOf(context: Context, root: string, exclusions = exclusionsOf(context)): string {
  return JSON.stringify([exclusions, folderStatuses(context.journal, [root])]);
}

export function asOpenFolder(
  context: Context,
  { id, root, reading }: Omit<LastRead, 'conditions'>,
): OpenFolder {
  const { corpus } = reading;
  const noteId = noteIdsOf(context.journal, id, reading);
  const embeddings = memoize(() => embeddingsOf(context, reading));
  return {
    id,
    root,
    reading,
    corpus,
    hasNewExclusions: false,
    noteId,
    embeddings,
    version: memoize(() => scoresVersionOf(corpus, embeddings())),
    cite(path, text) {
      const passages = reading.passagesAt(path);
      const at = passages.findIndex((passage) => !passage.isWithheld && passage.text.includes(text));
      return [
        { role: 'source', noteId: noteId(path), quote: { text, line: passages[at]?.line ?? 1, marks: [] } },
        ...reading
          .subjectsOf(path, at)
          .map((subject) => ({ role: 'named' as const, noteId: noteId(subject) })),
      ];
    },
  };
}

/** Gives the id to cite a note by, making a row for it if need be. */
function noteIdsOf(journal: Journal, folderId: number, reading: Reading): (path: string) => number {
  return (path) =>
    transact(journal, () => {
      const title = reading.titleOf(path);
      const known = findNote(journal, folderId, path, title === undefined);
      const version = title === undefined ? null : reading.versionOf(path);
      if (!known) {
        const state = title === undefined ? 'excluded' : 'present';
        const fingerprint = reading.fingerprint(path);
        return addNote(journal, folderId, {
          path,
          title: title ?? stemOf(path),
          fingerprint,
          state,
          checkedVersion: version,
        });
      }
      // Another process has read the note since, so what is quoted from this reading must be checked again.
      if (known.checkedVersion !== version && known.checkedVersion !== null)
        markChecked(journal, known.id, null);
      return known.id;
    });
}
