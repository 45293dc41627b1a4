import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Graph } from '../../app/contract/graph.ts';
import { unwatched } from '../../app/contract/work.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { scratchFolder } from '../support/scratch.ts';

export type Files = Record<string, string | Uint8Array>;

export const OBSIDIAN = { '.obsidian/app.json': '{}' };
export const LOGSEQ = { 'logseq/config.edn': ';; Settings\n{:file/name-format :triple-lowbar}' };
export const DENDRON = { 'dendron.yml': 'version: 5' };
export const FOAM = { '.foam/templates/new-note.md': '' };

export const linksOf = ({ notes, links }: Graph) =>
  links.map(({ from, to }) => `${notes[from].path} > ${notes[to].path}`);

/** A folder of notes with an index on disk, to be changed and read again. */
export function folderWith(files: Files) {
  const root = scratchFolder(files);
  const indexFolder = scratchFolder();
  const at = (path: string) => join(root, path);
  return {
    root,
    indexFolder,
    at,
    write(path: string, content: string | Uint8Array, modified?: Date) {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), content);
      if (modified) utimesSync(at(path), modified, modified);
    },
    move(from: string, to: string) {
      mkdirSync(dirname(at(to)), { recursive: true });
      renameSync(at(from), at(to));
    },
    remove: (path: string) => rmSync(at(path), { recursive: true }),
    async read({
      globs = [] as string[],
      tags = [] as string[],
      never = [] as string[],
      work = unwatched,
      inMemory = false,
    } = {}) {
      const options = {
        root,
        indexFolder: inMemory ? null : indexFolder,
        exclude: { globs, tags, never: never.map(at) },
      };
      const reading = await readFolder(options, work);
      onTestFinished(reading.close);
      const { graph, passagesOf } = reading.corpus;
      const paths = graph.notes.map(({ path }) => path);
      return {
        ...reading,
        graph,
        paths,
        links: linksOf(graph),
        skipped: Object.fromEntries(
          graph.skipped.map(({ path, kind, reason }) => [path, `${kind}: ${reason}`]),
        ),
        note: (path: string) => graph.notes[paths.indexOf(path)],
        passages: (path: string) => passagesOf(paths.indexOf(path)),
      };
    },
  };
}

export const read = (files: Files, options = {}) => folderWith(files).read({ inMemory: true, ...options });

async function graphOf(root: string) {
  const reading = await readFolder(
    { root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
    unwatched,
  );
  onTestFinished(reading.close);
  return reading.corpus.graph;
}

/** The notes that are read when `root` is the chosen folder, and their links. */
export const pathsIn = async (root: string) => (await graphOf(root)).notes.map(({ path }) => path);
export const linksIn = async (root: string) => linksOf(await graphOf(root));

/** The notes that `note.md` links to, given its text and the other files. */
export async function targetsOf(text: string, others: Files, path = 'note.md') {
  const { links } = await read({ ...others, [path]: text });
  return links.filter((link) => link.startsWith(`${path} > `)).map((link) => link.slice(path.length + 3));
}

export const blank = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, 'Words.\n']));
