import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import memoize from 'memoize';
import type { Note } from '../../contract/graph.ts';
import { MEMORY_TYPE_PREFIX } from '../../notes/dialects/agent-memory.ts';
import type { Line } from '../../notes/edit/source.ts';
import { linksWrittenIn, redirected, type WrittenLink } from '../../notes/edit/written-links.ts';
import {
  fileNameOf,
  fold,
  folderOf,
  isNotePath,
  percentDecoded,
  slugOf,
  stemOf,
} from '../../notes/files/paths.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { choice, keepInArchive, linesAfter, replace } from './changes.ts';
import type { Candidate, Choice } from './finding.ts';
import { entryFor, INDEX, indexOf, typicalEntry, type MemoryIndex } from './memory-index.ts';

// Where an index and the files beside it have drifted apart.

/** Notes that an index is not meant to list: put away, or another's. */
const SET_ASIDE =
  /(?:^|\/)[._]?(?:archived?|archives|old|retired|deprecated|logs?|sessions?)\/|^(?:CLAUDE|AGENTS)\.md$/i;
/** README.md, CLAUDE.md and their like are the project's, which lies elsewhere. */
const PROJECT_FILE = /^[A-Z][A-Z_-]+\.md$/;
const SECOND_INDEX = /^(?:MEMORY|INDEX)[-_.]|[-_]index\.md$/i;
/** With fewer links than this, a note is not taken for a second index by its looks. */
const FEWEST_LISTED = 5;

export function findUnindexed(folders: readonly OpenFolder[]): Candidate[] {
  // OpenClaw searches its memory folder, and its MEMORY.md holds facts.
  const indexes = folders.flatMap(
    (folder) => (folder.corpus.graph.dialect === 'claude-memory' && indexOf(folder)) || [],
  );
  return indexes.flatMap((index) => {
    const { folder, text } = index;
    const { notes, links } = folder.corpus.graph;
    const linked = new Set(links.map(({ to }) => notes[to]));
    const awaited = new Set(deadLinksOf(index).map(({ movedTo }) => movedTo));
    return leftOut(index)
      .filter(({ path }) => !awaited.has(path))
      .map((note) => {
        const subjects = [{ folder, path: note.path }];
        const entry = (): string => entryFor(index, note.path);
        const others = linked.has(note) ? '' : ', and no other memory names it';
        return {
          folder,
          subjects,
          score: Number(!linked.has(note)),
          confirm: () => ({
            notes: subjects,
            why: `${INDEX} leaves out “${note.title}”${others}.`,
            grounds: note.contentHash,
            choices: choice(
              'add',
              'Add the entry',
              replace({ folder, path: INDEX }, linesAfter(text, placeFor(index, note.path), entry())),
            ),
          }),
        };
      });
  });
}

/** The memories that an agent cannot find from its index, however loosely that names them. */
const leftOut = memoize(
  (index: MemoryIndex): Note[] => {
    const { corpus, reading } = index.folder;
    const seconds = corpus.graph.notes.filter(
      (note) => index.named.has(note.path) && isSecondIndex(index.folder, note),
    );
    const text = [index.text, ...seconds.map(({ path }) => reading.sourceOf(path)?.text ?? '')].join('\n');
    const named = index.named.union(new Set(seconds.flatMap(({ path }) => notesNamedBy(index.folder, path))));
    const words = new Set(
      [/`[^` ]+`/g, /[\p{L}\p{N}_.-]+(?<![._-])/gu].flatMap((word) => fold(text).match(word) ?? []),
    );
    const patterns = Array.from(text.matchAll(/([\p{L}\p{N}_-]{2,}[_-])\*(?!\*)/gu), ([, start = '']) =>
      fold(start),
    );
    const paths = new Set(corpus.graph.notes.map(({ path }) => path));
    const foldersNamed = new Set(fold(text).match(/[\p{L}\p{N}_.-]+\/(?!\.?[\p{L}\p{N}_-])/gu));

    return corpus.graph.notes.filter(({ path, role }) => {
      if (role !== 'note' || named.has(path) || SET_ASIDE.test(path) || SECOND_INDEX.test(fileNameOf(path)))
        return false;
      const [stem, parent] = [fold(stemOf(path)), folderOf(path)];
      // A plain word such as "testing" may be just a word.
      const isNamed =
        words.has(fold(fileNameOf(path))) ||
        words.has(`\`${stem}\``) ||
        (/[_-]/.test(stem) && words.has(stem));
      const isCovered =
        parent !== '' &&
        (paths.has(parent + INDEX) ||
          fold(parent)
            .split(/(?<=\/)/)
            .some((name) => foldersNamed.has(name)));
      return !isNamed && !isCovered && !patterns.some((start) => stem.startsWith(start));
    });
  },
  { cache: new WeakMap() },
);

function notesNamedBy({ reading }: OpenFolder, path: string): string[] {
  return linksWrittenIn(reading.sourceOf(path)?.text ?? '').flatMap((link) => reading.resolve(link, path));
}

/** A note that the index hands a part of its list to. */
function isSecondIndex({ reading }: OpenFolder, { path, role }: Note): boolean {
  if (path === INDEX) return false;
  if (role === 'index' || SECOND_INDEX.test(fileNameOf(path))) return true;
  const prose = reading.passagesAt(path).filter((passage) => passage.role === 'prose');
  const listing = prose.filter(({ references }) => references.some(({ kind }) => kind === 'note'));
  return listing.length >= FEWEST_LISTED && listing.length > prose.length * 0.75;
}

/** The line that a new entry follows: the last under a heading for its type of memory, or else the last of the list. */
export function placeFor(index: MemoryIndex, path: string): Line | undefined {
  const type = MEMORY_TYPE_PREFIX.exec(stemOf(path))?.[0].slice(0, -1);
  const model =
    (type === undefined ? undefined : lastEntriesOf(index).get(type)) ?? typicalEntry(index)?.last;
  if (!model) return index.lines.at(-1);
  // What is nested under the entry stays with it.
  const end = index.lines.slice(model.number).findIndex(({ text }) => !/^\s+\S/.test(text));
  return index.lines.at(end < 0 ? -1 : model.number + end - 1);
}

/** By the first word of their heading, in the singular. */
const lastEntriesOf = memoize(
  ({ lines, entries }: MemoryIndex): Map<string, Line> => {
    const headings = lines.filter(({ text }) => /^#{2,6} /.test(text));
    return new Map(
      entries.map(({ last }) => {
        const heading = headings.findLast(({ number }) => number < last.number)?.text ?? '';
        return [/[a-z]+?(?=s?\b)/.exec(fold(heading))?.[0] ?? '', last];
      }),
    );
  },
  { cache: new WeakMap() },
);

interface DeadLink {
  readonly link: WrittenLink;
  readonly movedTo: string | undefined;
}

export function findDeadEntries(folders: readonly OpenFolder[]): Candidate[] {
  return folders.flatMap((folder) => {
    const index = indexOf(folder);
    if (!index) return [];
    const subjects = [{ folder, path: INDEX }];
    return [...Map.groupBy(deadLinksOf(index), ({ link }) => link.target)].map(([target, dead]) => ({
      folder,
      subjects,
      score: Number(dead[0]?.movedTo !== undefined),
      confirm: () => ({
        notes: subjects,
        why: `${INDEX} points at ${target}, which is ${dead[0]?.movedTo === undefined ? 'not there' : `now ${dead[0].movedTo}`}.`,
        grounds: dead.map(({ link }) => link.written).join('\n'),
        choices: mending(index, dead),
      }),
    }));
  });
}

/**
 * Follows a file that has moved. Otherwise a link among other words becomes plain, and an entry goes to the archive,
 * since it may be all that is left of the memory.
 */
function mending({ folder, text, entries }: MemoryIndex, dead: readonly DeadLink[]): Choice[] {
  const place = { folder, path: INDEX };
  const drafts = dead.flatMap(({ link, movedTo }) => {
    const entry = movedTo === undefined ? entries.find((each) => each.link === link) : undefined;
    if (entry) {
      const removed = text.slice(entry.at, entry.end);
      return [keepInArchive(place, removed), replace(place, { at: entry.at, removed, inserted: '' })];
    }
    const inserted = movedTo === undefined ? link.label : redirected(link, INDEX, movedTo);
    return [replace(place, { at: link.at, removed: link.written, inserted })];
  });
  return dead[0]?.movedTo === undefined
    ? choice('remove', 'Remove the entry', ...drafts)
    : choice('mend', 'Mend the entry', ...drafts);
}

const deadLinksOf = memoize(
  (index: MemoryIndex): DeadLink[] => {
    const { root, corpus, reading } = index.folder;
    const entryLinks = new Set(index.entries.map(({ link }) => link));
    const isListedSo = (link: WrittenLink): boolean =>
      entryLinks.has(link) && typicalEntry(index)?.link.kind === link.kind;
    const outOfReach = corpus.graph.skipped.filter(({ kind }) => kind === 'unavailable');

    return index.links.flatMap((link) => {
      const [found] = reading.resolve(link, INDEX);
      const name = link.kind === 'name' && !isNotePath(link.target) ? `${link.target}.md` : link.target;
      const path = posix.normalize(percentDecoded(name).replaceAll('\\', '/'));
      if (
        !isNotePath(path) ||
        /^(?:[/~]|\.\.)/.test(path) ||
        [path, name].some((each) => existsSync(join(root, each)))
      )
        return [];
      if (outOfReach.some((each) => `${path}/`.startsWith(`${each.path}/`))) return [];
      // A name is looked for anywhere, and a path may start above the folder.
      if (found !== undefined && (link.kind !== 'path' || path.endsWith(`memory/${found}`))) return [];
      // In a sentence, a bare name may be any file of the project, and a wikilink a memory still to be written.
      if (link.kind !== 'path' && !isListedSo(link)) return [];
      const isOwn = path.includes('/')
        ? existsSync(join(root, path.split('/')[0] ?? ''))
        : !PROJECT_FILE.test(path);
      if (!isOwn && !(entryLinks.has(link) && found !== undefined)) return [];
      if (found !== undefined && reading.titleOf(found) === undefined) return [];
      return { link, movedTo: found ?? renamed(index, link) };
    });
  },
  { cache: new WeakMap() },
);

/** The one memory outside the index that has the missing file's name in another spelling, or the entry's title. */
function renamed(index: MemoryIndex, { target, label }: WrittenLink): string | undefined {
  const names = [plainNameOf(target), slugOf(label)];
  const [only, ...others] = new Set(
    names.flatMap((name) => leftOutByName(index).get(name) ?? []).map(({ path }) => path),
  );
  return others.length === 0 ? only : undefined;
}

const plainNameOf = (path: string): string => slugOf(stemOf(path).replace(MEMORY_TYPE_PREFIX, ''));

const leftOutByName = memoize(
  (index: MemoryIndex) =>
    Map.groupBy(
      leftOut(index).flatMap(({ path, title }) =>
        [plainNameOf(path), slugOf(title)].map((name) => ({ name, path })),
      ),
      ({ name }) => name,
    ),
  { cache: new WeakMap() },
);
