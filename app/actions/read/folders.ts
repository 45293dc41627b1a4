import { LullError } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import {
  chosenFolders,
  isProjectsFolder,
  namesProject,
  projectMemoriesIn,
} from '../../home/chosen-folders.ts';
import { readNever } from '../../home/never-file.ts';
import { findFolder, recordFolderProblem, registerFolder } from '../../journal/notes/folders.ts';
import { setFaults } from '../../journal/upkeep/status.ts';
import { NOT_MARKDOWN } from '../../notes/files/not-memory.ts';
import { IN_THE_CLOUD } from '../../notes/files/note-file.ts';
import { backUpExclusions } from '../back-up.ts';
import type { Context } from '../context.ts';
import { writeDreamLogs } from '../output/dream-log.ts';
import { settleEdits } from '../review/edit-files.ts';
import { excludeUnreadNotes } from './follow-notes.ts';
import { exclusionsOf, isAdHoc, openFolder, type OpenFolder } from './open-folder.ts';

function recordProblem(context: Context, root: string, problem: string): void {
  const { journal } = context;
  // A mistyped --notes leaves nothing behind.
  const id = isAdHoc(context, root) ? findFolder(journal, root) : registerFolder(journal, root, false);
  if (id !== null) recordFolderProblem(journal, id, problem);
}

function emptiness({ root, corpus }: OpenFolder): string | null {
  const { notes, skipped } = corpus.graph;
  if (notes.length > 0) return null;
  if (skipped.some(({ reason }) => reason === IN_THE_CLOUD))
    return `The notes in ${root} are ${IN_THE_CLOUD}. Have OneDrive or iCloud keep that folder on this device.`;
  const others = skipped.filter(({ reason }) => reason === NOT_MARKDOWN);
  if (others[0])
    return `${root} has no Markdown notes to read. Files in other formats: ${others.length}, such as ${others[0].path}.`;
  return skipped.length === 0
    ? `${root} is empty of notes: it holds no .md, .markdown, .mdx or .qmd file.`
    : `${root} has no notes to read: all that it holds is excluded or skipped.`;
}

/** An exclusion that matches nothing may be a typing mistake, or name a subfolder that has been renamed. */
function reportUnmatched({ journal, settings, home, now }: Context, folders: readonly OpenFolder[]): void {
  const roots = folders.map(({ root }) => root);
  // It may match in a folder that was not read.
  if (roots.length === 0 || !chosenFolders(settings).every((root) => roots.includes(root))) return;
  const holdsNotes = (root: string, subfolder: string): boolean =>
    folders.some(
      ({ root: other, corpus }) =>
        other === root && corpus.graph.skipped.some(({ path }) => `${path}/`.startsWith(`${subfolder}/`)),
    );
  const projects = settings.notes.filter(isProjectsFolder).flatMap(projectMemoriesIn);
  const unmatched = [
    ...settings.excludeProjects
      .filter((entry) => projects.length > 0 && !projects.some((memory) => namesProject(entry, memory)))
      .map((entry) => `The excluded project “${entry}”`),
    ...settings.exclude
      .filter((glob) => !folders.some(({ reading }) => reading.hasGlobMatch(glob)))
      .map((glob) => `The exclusion “${glob}”`),
    ...settings.excludeTags
      .filter((tag) => !folders.some(({ reading }) => reading.hasTagMatch(tag)))
      .map((tag) => `The excluded tag “${tag}”`),
    ...readNever(home.neverFile).flatMap(({ folder, subfolder }) =>
      subfolder !== null && roots.includes(folder) && !holdsNotes(folder, subfolder)
        ? `“Never” for the folder ${subfolder}`
        : [],
    ),
  ];
  setFaults(
    journal,
    'exclusions',
    unmatched.map((what) => `${what} matches no note.`),
    now(),
  );
}

/**
 * Reads the folders in view and keeps them open while `use` runs. One that cannot be read is left out and loses nothing;
 * `problems` says why, and so does the status.
 */
export async function withFolders<T>(
  context: Context,
  work: Work,
  use: (folders: readonly OpenFolder[], problems: readonly string[]) => T | Promise<T>,
): Promise<T> {
  const folders: OpenFolder[] = [];
  const problems: string[] = [];
  try {
    for (const root of context.folders) {
      let problem: string | null;
      try {
        const folder = await openFolder(context, root, work);
        folders.push(folder);
        problem = emptiness(folder);
      } catch (error) {
        if (!(error instanceof LullError) || work.signal.aborted) throw error;
        problem = error.message;
      }
      if (problem === null) continue;
      problems.push(problem);
      recordProblem(context, root, problem);
    }
    const ids = folders.map(({ id }) => id);
    const hasHidden = excludeUnreadNotes(context.journal, ids, exclusionsOf(context));
    if (hasHidden || folders.some(({ hasNewExclusions }) => hasNewExclusions))
      await backUpExclusions(context);
    reportUnmatched(context, folders);
    return await use(folders, problems);
  } finally {
    for (const { reading } of folders) reading.close();
  }
}

/** `withFolders` for one folder. Fails with the cause if it cannot be read. */
export function withFolder<T>(
  context: Context,
  root: string,
  work: Work,
  use: (folder: OpenFolder) => T | Promise<T>,
): Promise<T> {
  return withFolders({ ...context, folders: [root] }, work, ([folder], problems) =>
    folder ? use(folder) : refuse(problems),
  );
}

/** The folders that hold notes. Fails with the cause if there is none. */
export function requireNotes(folders: readonly OpenFolder[], problems: readonly string[]): OpenFolder[] {
  const filled = folders.filter(({ corpus }) => corpus.graph.notes.length > 0);
  return filled.length > 0 ? filled : refuse(problems);
}

export function refuse(problems: readonly string[]): never {
  throw new LullError(
    problems.join(' ') || 'No folder of notes is chosen. Choose one in the app, or pass --notes DIR.',
  );
}

/** Brings the journal and the dream-log up to date with the notes, so that `read` gives nothing stale or excluded. */
export async function refresh<T>(
  context: Context,
  work: Work,
  read: (folders: readonly OpenFolder[], problems: readonly string[]) => T | Promise<T>,
): Promise<T> {
  const result = await withFolders(context, work, async (folders, problems) => {
    await settleEdits(context);
    return read(folders, problems);
  });
  await writeDreamLogs(context, work);
  return result;
}
