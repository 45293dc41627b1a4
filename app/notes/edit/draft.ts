import { LullError } from '../../contract/errors.ts';
import { listInWords } from '../../contract/fragment-wording.ts';
import type { NoteEdit } from '../../contract/note-edit.ts';
import type { Quote } from '../../contract/resonance.ts';
import { typedLine } from '../dialects/spelling.ts';
import { decode, digest, encode, encodingOf, loadNote } from '../files/note-file.ts';
import { parseNote, type ParsedNote } from '../parse/parse-note.ts';
import type { ParsedPassage } from '../parse/parsed.ts';
import { landmarksOf } from './added-lines.ts';
import { insertionBeside, lineEndOf } from './beside.ts';
import { destinationOf, factsOf, type Folder } from './destination.ts';
import { splicesIn, withReplacements } from './splices.ts';

// Drafts lines for a note that is there. The note is parsed with them in it, to be sure that they link.

/** Their plugins rewrite the file, and expect their own data at its end. */
const PLUGIN_FILES = new Map([
  ['kanban-plugin', 'it is a Kanban board'],
  ['excalidraw-plugin', 'it is a drawing'],
]);

export interface DraftFolder extends Folder {
  /** The bytes that notes will have once the edits that were assumed are made. */
  readonly assumed: Map<string, Buffer>;
}

export interface LinkRequest {
  readonly from: string;
  readonly to: readonly string[];
  readonly remark?: string | null;
  /** The passage to put the line next to. Without one, it goes at the end. */
  readonly beside?: Quote;
}

/** A note that is about to be added to. */
export interface Target {
  readonly path: string;
  readonly text: string;
  readonly hash: string;
  readonly parsed: ParsedNote;
}

/** Has later drafts go by what the note will hold after this edit. */
export function assumeEdit({ root, assumed }: DraftFolder, edit: NoteEdit): void {
  const { path, beforeHash, splices = [], addition } = edit;
  const before = beforeHash === null ? Buffer.of() : (assumed.get(path) ?? loadNote(root, path).bytes);
  assumed.set(path, encode(withReplacements(decode(before) ?? '', splices) + addition, encodingOf(before)));
}

export function targetAt(folder: DraftFolder, path: string): Target {
  const { rules } = folder.indexed;
  if (!folder.assumed.has(path)) factsOf(folder, path);
  const bytes = folder.assumed.get(path) ?? loadNote(folder.root, path).bytes;
  const text = decode(bytes) ?? '';
  const parsed = parseNote(text, rules.syntax);
  const protection =
    rules.protects?.(path) ?? parsed.properties.flatMap(({ key }) => PLUGIN_FILES.get(key) ?? [])[0];
  if (protection !== undefined)
    throw new LullError(
      `Lull adds nothing to ${path}, since ${protection}. Write the link in the other note.`,
    );
  return { path, text, hash: digest(bytes), parsed };
}

export function draftLink(folder: DraftFolder, { from, to, remark, beside }: LinkRequest): NoteEdit {
  const target = targetAt(folder, from);
  const line = lineLinking(folder, to, from, typedLine(remark ?? ''));
  return beside ? draftBeside(folder, target, beside, line, to) : draftAtEnd(folder, target, [line], to);
}

/** The dialect's line for new links. `remark` is ready to be written. */
export function lineLinking(folder: Folder, to: readonly string[], from: string, remark: string): string {
  const links = listInWords(to.map((path) => linkTo(folder, path, from)));
  return folder.indexed.rules.line(links, remark);
}

/** The last of the `lines` links to `to`. */
export function draftAtEnd(
  folder: Folder,
  target: Target,
  lines: readonly string[],
  to: readonly string[],
): NoteEdit {
  const { path, text: before, hash, parsed } = target;
  const lineEnd = lineEndOf(before);
  // The note may end inside a comment or a fence, which then has to be closed first.
  const commentEnd = parsed.closer === null ? [] : [parsed.closer];
  for (const closing of [commentEnd, [parsed.lastFence ?? '', ...commentEnd]]) {
    const addition = [...spacing(before, lines[0] ?? '', closing), ...lines, ''].join(lineEnd);
    if (!endsWithLinks(folder, before + addition, path, to)) continue;
    const text = addition.replaceAll(lineEnd, '\n').trim();
    return { path, text, addition, beforeHash: hash, landmarks: landmarksOf(before) };
  }
  throw new LullError(`A link at the end of ${path} would not be read as one. Write it in the other note.`);
}

/** The lines before the link. The first of them finishes the note's last line, if that has no line end. */
function spacing(before: string, line: string, closing: readonly string[]): string[] {
  const tail = before
    .slice(-2000)
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n');
  if (tail === '') return [];
  const finish = tail.endsWith('\n') ? [] : [''];
  const continuesList =
    line.startsWith('- ') && /^(?:[ \t]*-(?: |$)|[ \t])/.test(tail.trimEnd().split('\n').at(-1) ?? '');
  const isApart = closing.length === 0 && (continuesList || tail.endsWith('\n\n'));
  return [...finish, ...closing, ...(isApart ? [] : [''])];
}

/** Every other passage must read as before, and be nested as before. */
function draftBeside(
  folder: Folder,
  target: Target,
  quote: Quote,
  line: string,
  to: readonly string[],
): NoteEdit {
  const { path, text, hash, parsed } = target;
  const { syntax } = folder.indexed.rules;
  const distance = (passage: ParsedPassage): number => Math.abs(passage.line - quote.line);
  const [passage] = parsed.passages
    .filter((each) => !quote.gone && each.text.includes(quote.text))
    .sort((one, other) => distance(one) - distance(other));
  if (!passage) throw new LullError(`The passage is no longer in ${path}. Write the link at its end.`);

  const insertion = insertionBeside(text, passage.line, line, syntax.hasBlocks ?? false);
  const after = parseNote(withReplacements(text, [insertion]), syntax);
  const linesBefore = text
    .slice(0, insertion.at)
    .trimEnd()
    .split(/\r\n?|\n/).length;
  const added = after.passages.find((each) => each.line > linesBefore);
  const outline = ({ passages, properties }: ParsedNote): string =>
    JSON.stringify(
      [passages, properties].map((list) =>
        list.flatMap((each) => (each === added ? [] : { ...each, line: 0 })),
      ),
    );
  if (!linksTo(folder, added, path, to) || outline(after) !== outline(parsed))
    throw new LullError(`A link cannot go beside that passage of ${path}. Write it at the end.`);

  const splices = splicesIn(text, [insertion]);
  return { path, text: insertion.inserted.trim(), addition: '', beforeHash: hash, landmarks: [], splices };
}

/** The first of the dialect's spellings that leads from `from` to `to`. */
export function linkTo(folder: Folder, to: string, from: string): string {
  const { rules } = folder.indexed;
  const link = rules
    .spell(destinationOf(folder, to), from)
    .find((spelt) => endsWithLinks(folder, rules.line(spelt, ''), from, [to]));
  if (link === undefined) throw new LullError(`No link can name ${to}. Rename it, or write the link there.`);
  return link;
}

function endsWithLinks(folder: Folder, text: string, from: string, to: readonly string[]): boolean {
  const last = parseNote(text, folder.indexed.rules.syntax).passages.at(-1);
  return last?.line === text.trimEnd().split(/\r\n?|\n/).length && linksTo(folder, last, from, to);
}

/** Whether a passage's first links lead to `to`. Any after them are the user's own. */
function linksTo(
  { resolve }: Folder,
  passage: ParsedPassage | undefined,
  from: string,
  to: readonly string[],
): boolean {
  return to.every((path, at) => {
    const link = passage?.spans[at];
    return link !== undefined && resolve(link, from).join() === path;
  });
}
