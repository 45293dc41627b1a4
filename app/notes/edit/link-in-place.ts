import memoize from 'memoize';
import { formulasIn } from '../../contract/formulas.ts';
import type { Passage } from '../../contract/graph.ts';
import type { Replacement } from '../../contract/note-edit.ts';
import type { Rules } from '../dialects/rules.ts';
import { PROPERTY_LINE } from '../parse/blocks.ts';
import { splitFrontmatter } from '../parse/frontmatter.ts';
import { BULLET } from '../parse/markdown.ts';
import { normalised, parseNote } from '../parse/parse-note.ts';
import type { ParsedPassage } from '../parse/parsed.ts';
import { destinationOf, type Folder } from './destination.ts';
import { indexedSource } from './source.ts';

// Passages hold a reader's words, with no way back to the file. So a link is tried wherever the passage's Markdown
// has the words, and the parser says whether it stands at the right place and the passage reads as before.

/** Bounds on that search. A paragraph is parsed once for each try. */
const MAX_PARAGRAPH_CHARS = 10_000;
const MAX_TRIES = 12;

const LINE_END = /\r\n?|\n/g;
/** Where the parser would read a link, and an app would not show one: in brackets or HTML. */
const CLOSED_STRETCH =
  /\[(?:[^[\]]|\[[^[\]]*\]){0,1000}\]|<([a-z]\w*)\b[^<>]*>[^]*?<\/\1>|^[ \t]*<[a-z/][^]*/gi;
/**
 * What joins words to a path, an address, an identifier or a compound, or would change the link's meaning. Emphasis
 * cannot open or close between a bracket and a letter.
 */
const JOINED_BEFORE = /(?:[\\/@#!^$~=&]|[a-z\d][-._:+]|[\p{L}\p{N}][*_]+)$/iu;
const JOINED_AFTER = /^(?:[\\/@(=+#]|[-._:][a-z\d]|::|:\/|[*_]+[\p{L}\p{N}])/iu;

/** Some words of a passage, and the path of the note that they name. */
interface NamedWords {
  readonly passage: Passage;
  readonly start: number;
  readonly end: number;
  readonly to: string;
}

/** Gives the replacement that turns the words into a link, or null where they cannot be one. */
export type Linker = (words: NamedWords) => (Replacement & { readonly line: number }) | null;

/** Reads the note at `from` as it is now. `passages` are all of its passages, withheld ones too. */
export function linkerFor(folder: Folder, from: string, passages: readonly ParsedPassage[]): Linker {
  const { rules } = folder.indexed;
  const source = editableText(folder, from);
  if (source === null) return () => null;
  const lineStarts = [0, ...source.matchAll(LINE_END).map((end) => end.index + end[0].length)];
  const nextLines = new Map(passages.map(({ line }, at) => [line, passages[at + 1]?.line ?? Infinity]));
  const bodyLines = splitFrontmatter(normalised(source)).body.split('\n');
  const read = (markdown: string): ParsedPassage | undefined =>
    parseNote(markdown.trimStart(), rules.syntax).passages[0];

  const paragraphAt = memoize((line: number) => {
    // A description reads as prose, also in the frontmatter or as a property.
    const firstLine = bodyLines[line - 1] ?? '';
    if (firstLine === '' || PROPERTY_LINE.test(firstLine.replace(BULLET, ''))) return undefined;
    const offset = lineStarts[line - 1] ?? source.length;
    const end = lineStarts[(nextLines.get(line) ?? Infinity) - 1] ?? source.length;
    const [markdown = ''] = source.slice(offset, end).split(/(?:\r?\n|\r(?!\n))[ \t]*(?:[\r\n]|```)/, 1);
    const plain = markdown.length > MAX_PARAGRAPH_CHARS ? undefined : read(markdown);
    return plain && { offset, markdown, plain, open: openStretchesOf(markdown) };
  });
  // A passage may name many notes.
  const lettersIn = memoize(lettersOf);

  return ({ passage, start, end, to }) => {
    const paragraph = paragraphAt(passage.line);
    // Out of its note a paragraph may read otherwise, as one does that starts inside a comment.
    if (!paragraph || lettersIn(paragraph.plain.text) !== lettersIn(passage.text)) return null;
    const { offset, markdown, plain, open } = paragraph;
    const words = passage.text.slice(start, end);
    const lettersBefore = lettersIn(passage.text.slice(0, start));
    const isRow = /^[\s>]*\|/.test(markdown) || (markdown.includes('|') && passage.text.includes(' · '));

    for (const { at, removed } of placesOf(words, open).slice(0, MAX_TRIES)) {
      for (const link of spellings(folder, from, to, removed)) {
        const inserted = isRow ? link.replace('|', '\\|') : link;
        const linked = read(markdown.slice(0, at) + inserted + markdown.slice(at + removed.length));
        if (linked?.text !== plain.text || linked.spans.length !== plain.spans.length + 1) continue;
        const span = linked.spans.find(
          (each) => lettersIn(plain.text.slice(0, each.start)) === lettersBefore,
        );
        if (!span || folder.resolve(span, from).join() !== to) continue;
        const line = passage.line + (markdown.slice(0, at).match(LINE_END)?.length ?? 0);
        return { at: offset + at, removed, inserted, line };
      }
    }
    return null;
  };
}

/** Null for a note that has changed since it was indexed, cannot be read, or is not to be written in. */
function editableText(folder: Folder, path: string): string | null {
  const text = indexedSource(folder, path)?.text;
  if (text === undefined || folder.indexed.rules.protects?.(path) !== undefined) return null;
  return /^excalidraw-plugin:/m.test(text) ? null : text;
}

/** The Markdown with spaces for all that cannot hold a link. */
function openStretchesOf(markdown: string): string {
  return formulasIn(markdown).reduce(
    (open, { start, end }) => open.slice(0, start).padEnd(end) + open.slice(end),
    markdown.replace(CLOSED_STRETCH, (closed) => ' '.repeat(closed.length)),
  );
}

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** Where the words stand by themselves. A file may have their accents as separate characters. */
function placesOf(words: string, markdown: string): { at: number; removed: string }[] {
  const places = [];
  for (const removed of new Set([words, words.normalize('NFD')])) {
    for (let at = markdown.indexOf(removed); at >= 0; at = markdown.indexOf(removed, at + 1)) {
      const end = at + removed.length;
      const isJoined =
        JOINED_BEFORE.test(markdown.slice(Math.max(0, at - 4), at)) ||
        JOINED_AFTER.test(markdown.slice(end, end + 4));
      if (!isJoined) places.push({ at, removed });
    }
  }
  return places;
}

/** The dialect's links to a note, best first, each made to show `words`. */
function spellings(folder: Folder, from: string, to: string, words: string): string[] {
  const { rules } = folder.indexed;
  return rules.spell(destinationOf(folder, to), from).flatMap((link) => {
    const parts = /^\[\[(.*?)\]\]/.exec(link)?.[1]?.split('|');
    if (!parts) return `[${words}]${link.slice(link.lastIndexOf(']') + 1)}`;
    return wikilinksShowing(words, parts.at(rules.syntax.labelFirst ? -1 : 0) ?? '', rules);
  });
}

function wikilinksShowing(words: string, target: string, { dialect, syntax }: Rules): string[] {
  if (words === target) return [`[[${words}]]`];
  // To Roam another case is another page.
  if (dialect === 'roam') return [`[${words}]([[${target}]])`];
  // Logseq follows any case and any alias, and has a label of its own.
  if (syntax.hasBlocks) return [`[[${words}]]`, `[${words}]([[${target}]])`];
  // To basic-memory a label is part of the name.
  if (dialect === 'basic-memory') return [`[[${words}]]`];
  return [syntax.labelFirst ? `[[${words}|${target}]]` : `[[${target}|${words}]]`];
}
