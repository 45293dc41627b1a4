import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LullError } from '../../contract/errors.ts';
import { folderName } from '../../contract/folder-names.ts';
import type { QuotedNote } from '../../contract/fragment.ts';
import type { NoteEdit, Plan } from '../../contract/note-edit.ts';
import { escaped } from '../../notes/dialects/spelling.ts';
import { newFile } from '../../notes/edit/draft-note.ts';
import { draftSplices, withReplacements } from '../../notes/edit/splices.ts';
import { linksWrittenIn } from '../../notes/edit/written-links.ts';
import { fold, stemOf } from '../../notes/files/paths.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { linesAfter, replace } from '../tidy/changes.ts';
import { placeFor } from '../tidy/index-entries.ts';
import { ENTRY_CHARS, entryFor, INDEX, indexOf, shortened, summaryOf } from '../tidy/memory-index.ts';

// Copies what one folder has learnt into another: for an agent, as a memory with its line in the index.

/** A longer memory is a log of many things, of which only the card's passage is the lesson. */
const MOST_WHOLE_CHARS = 3000;
const FRONTMATTER = /^\ufeff?---\r?\n(?:[^]*?\n)?---[ \t]*(?:\r?\n|$)/;
const TYPE = /^ *type: *["']?(user|feedback|project|reference)\b/m;

interface Lesson {
  readonly title: string;
  readonly summary: string;
  readonly type: string;
  readonly body: string;
}

export function planCopy(note: QuotedNote, from: OpenFolder, to: OpenFolder): Plan {
  if (note.quote.gone) throw new LullError(`The passage is no longer in ${note.path}.`);
  if (to.corpus.graph.dialect !== 'claude-memory') {
    const source = { path: null, title: `${note.title} (${folderName(from.root)})`, quotes: [note.quote] };
    const edit = to.reading.draftNote({ title: note.title, sources: [source] });
    return { changes: [{ ...edit, folder: to.root }] };
  }
  const lesson = lessonIn(note, from);
  const path = freePath(to, stemOf(note.path));
  const text = [
    '---',
    `name: ${JSON.stringify(lesson.title)}`,
    `description: ${JSON.stringify(lesson.summary)}`,
    `type: ${lesson.type}`,
    '---\n',
    `${lesson.body}\n`,
    `Copied from ${escaped(folderName(from.root))}.\n`,
  ].join('\n');
  return {
    changes: [
      { ...newFile(path, text), folder: to.root },
      { ...indexEdit(to, path, lesson), folder: to.root },
    ],
  };
}

function lessonIn({ path, title, quote, folder }: QuotedNote, from: OpenFolder): Lesson {
  const source = from.reading.sourceOf(path)?.text;
  if (source === undefined) throw new LullError(`${path} in ${folderName(folder)} cannot be read just now.`);
  const frontmatter = FRONTMATTER.exec(source)?.[0] ?? '';
  const passages = from.reading.passagesAt(path);
  const type = TYPE.exec(frontmatter)?.[1] ?? 'reference';
  const isWhole =
    from.corpus.graph.dialect === 'claude-memory' &&
    source.length <= MOST_WHOLE_CHARS &&
    !passages.some(({ isWithheld }) => isWithheld);
  if (!isWhole) {
    const passage = passages.find(({ line, text }) => line === quote.line && text.includes(quote.text));
    const body = escaped(passage && passage.text.length <= MOST_WHOLE_CHARS ? passage.text : quote.text);
    return { title, type, body, summary: shortened(escaped(quote.text), ENTRY_CHARS) };
  }
  const portable = (markdown: string): string => maskSecrets(withoutLinks(markdown));
  const body = portable(source.slice(frontmatter.length).replace(/\r\n?/g, '\n')).trim();
  return { title, type, body, summary: portable(summaryOf(from, path)) };
}

/** In another folder a link would lead nowhere, or to a namesake. */
function withoutLinks(markdown: string): string {
  const replacements = linksWrittenIn(markdown).map(({ at, written, label, kind }) => ({
    at,
    removed: written,
    inserted: kind === 'file' ? written : label,
  }));
  return withReplacements(markdown, replacements);
}

function freePath({ root, corpus }: OpenFolder, stem: string): string {
  const taken = new Set(corpus.graph.notes.map(({ path }) => fold(stemOf(path))));
  const name = stem.replace(/[^\p{L}\p{N}_-]+/gu, '-');
  for (let copy = 1; ; copy++) {
    const path = `${copy === 1 ? name : `${name}-${copy}`}.md`;
    if (!taken.has(fold(stemOf(path))) && fold(path) !== fold(INDEX) && !existsSync(join(root, path)))
      return path;
  }
}

function indexEdit(folder: OpenFolder, path: string, lesson: Lesson): NoteEdit {
  const index = indexOf(folder);
  if (!index && !existsSync(join(folder.root, INDEX))) {
    const empty = { folder, text: '', lines: [], links: [], entries: [], named: new Set<string>() };
    return newFile(INDEX, `${entryFor(empty, path, lesson)}\n`);
  }
  const entry = index && entryFor(index, path, lesson);
  const [change] =
    (entry && replace({ folder, path: INDEX }, linesAfter(index.text, placeFor(index, path), entry))) || [];
  if (!entry || !change)
    throw new LullError(`${INDEX} in ${folderName(folder.root)} is excluded, or cannot be read just now.`);
  return { ...draftSplices(folder.root, change, [change]), text: entry };
}
