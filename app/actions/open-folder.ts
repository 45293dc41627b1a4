import { createHash } from 'node:crypto';
import { LullError } from '../contract/errors.ts';
import type { Corpus, Graph } from '../contract/graph.ts';
import type { Work } from '../contract/work.ts';
import { RANKING_VERSION } from '../floor/judge.ts';
import { recordFolderRead, registerFolder } from '../journal/folders.ts';
import { listMutes } from '../journal/mutes.ts';
import { addNote, findNote } from '../journal/notes.ts';
import type { Journal } from '../journal/open.ts';
import type { FolderIdentity } from '../journal/resonances.ts';
import { readFolder, type Reading } from '../notes/read-folder.ts';
import { realFolder } from '../runtime/settings-file.ts';
import type { Context } from './context.ts';
import { followFolder, followNotes, retirePairs } from './follow-notes.ts';

/** A folder that has just been read, and whose notes the journal has caught up with. */
export interface OpenFolder extends FolderIdentity {
  readonly root: string;
  readonly reading: Reading;
  readonly corpus: Corpus;
}

export function isAdHoc({ settings }: Context, root: string): boolean {
  return !settings.notes.some((path) => realFolder(path) === root);
}

function versionOf({ notes, links }: Graph): string {
  const hash = createHash('sha1').update(`${RANKING_VERSION} ${links.length}`);
  for (const { path, contentHash } of notes) hash.update(`${path}\0${contentHash}\0`);
  return hash.digest('base64url');
}

function mutedPaths(journal: Journal, root: string): (path: string) => boolean {
  const mutes = listMutes(journal, [root]);
  const notes = new Set(mutes.filter(({ scope }) => scope === 'note').map(({ path }) => path));
  const subfolders = mutes.filter(({ scope }) => scope === 'folder').map(({ path }) => `${path}/`);
  return (path) => notes.has(path) || subfolders.some((subfolder) => path.startsWith(subfolder));
}

/** The caller closes `reading`. */
export async function openFolder(context: Context, root: string, work: Work): Promise<OpenFolder> {
  const { journal, settings, home } = context;
  const exclude = { globs: settings.exclude, tags: settings.excludeTags };
  // A journal in memory is a rehearsal's, which saves nothing.
  const indexFolder = journal.memory ? null : home.indexFolder;
  const reading = await readFolder({ root, indexFolder, exclude }, work);
  try {
    const adHoc = isAdHoc(context, root);
    if (!adHoc) followFolder(journal, root, reading);
    const id = registerFolder(journal, root, adHoc);
    followNotes(journal, id, reading);
    const corpus = reading.corpus(mutedPaths(journal, root));
    const { graph } = corpus;
    retirePairs(journal, id, graph);
    recordFolderRead(journal, id, graph, context.now());

    let version: string | undefined;
    let titles: ReadonlyMap<string, string> | undefined;
    const addNoteAt = (path: string): number => {
      titles ??= new Map(graph.notes.map((note) => [note.path, note.title]));
      const title = titles.get(path);
      if (title === undefined) throw new LullError(`${path} is not a note that Lull reads.`);
      return addNote(journal, id, { path, title, fingerprint: reading.fingerprint(path) });
    };
    return {
      id,
      root,
      reading,
      corpus,
      version: () => (version ??= versionOf(graph)),
      noteId: (path) => findNote(journal, id, path) ?? addNoteAt(path),
    };
  } catch (error) {
    reading.close();
    throw error;
  }
}
