import { LullError } from '../../contract/errors.ts';
import type { NotePage, PageBlock, Span } from '../../contract/note-page.ts';
import type { CheckedPassage, Texts } from '../corpus.ts';
import { digest, loadNote } from '../files/note-file.ts';
import { blocksOf, type Block } from '../parse/blocks.ts';
import { splitFrontmatter } from '../parse/frontmatter.ts';
import { normalised, parseNote } from '../parse/parse-note.ts';
import type { Syntax } from '../parse/parsed.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { emphasisIn } from './emphasis.ts';

// A page's words are the note's passages, so whatever is masked or withheld on a card is so here too. The file
// only adds how they are laid out, and its code and formulas.

const MAX_PAGE_BYTES = 1024 * 1024;
/** Of a longer note, this many blocks are shown on either side of the line. */
const BLOCKS_AROUND = 400;
const MAX_CODE_CHARS = 5000;

/** A line's indent and quote marks, its bullet, its task's box and its heading marks. */
const OPENING = /^([ \t>]*)(?:([-*+]|\d{1,9}[.)])[ \t]+(?:\[(.)\] )?)?(>)?(#{1,6}(?= ))?/;
const DISPLAY_FORMULA = /^\$\$([^$]+)\$\$$/;
const PICTURE = /!\[[^[\]]*\]\(|!\[\[|<img\s/i;

interface Folder {
  readonly root: string;
  readonly syntax: Syntax;
  readonly texts: Texts;
}

/** A note of the corpus, laid out for reading round one of its lines. */
export function pageOf(folder: Folder, path: string, line: number): NotePage {
  const note = folder.texts.corpus.graph.notes.find((each) => each.path === path);
  if (!note) throw new LullError(`${path} is not among the notes that Lull reads.`);
  const { bytes, text } = loadNote(folder.root, path);
  if (bytes.length > MAX_PAGE_BYTES)
    throw new LullError(`${path} is larger than 1 MB, which is too long to show here.`);
  if (digest(bytes) !== note.contentHash) throw new LullError(`${path} is being saved just now. Try again.`);

  const blocks = layOut(folder, path, maskSecrets(normalised(text))).filter(
    // The page has its title above it already.
    ({ kind, depth, text }) => kind !== 'heading' || depth > 1 || text !== note.title,
  );
  const at = blocks.findLastIndex((block) => block.line <= line);
  const [start, end] = [Math.max(0, at - BLOCKS_AROUND), at + BLOCKS_AROUND + 1];
  return {
    writtenMs: note.writtenMs,
    blocks: blocks.slice(start, end),
    hasMoreBefore: start > 0,
    hasMoreAfter: end < blocks.length,
  };
}

type Words = Pick<PageBlock, 'kind' | 'line' | 'text' | 'spans'>;

function layOut(folder: Folder, path: string, text: string): PageBlock[] {
  const sources = blocksOf(splitFrontmatter(text).body, {});
  const sourceAt = new Map(sources.map((source) => [source.line, source]));
  const passages = folder.texts.passagesAt(path);
  const passageLines = new Set(passages.map(({ line }) => line));
  const inOrder = [
    ...passages.map((passage) => wordsOfPassage(folder, passage, sourceAt.get(passage.line))),
    ...sources.flatMap((source) => (passageLines.has(source.line) ? [] : wordless(folder, path, source))),
  ].sort((one, other) => one.line - other.line);

  const lines = text.split('\n');
  const depthAt = listDepths();
  const blocks: PageBlock[] = [];
  for (const words of inOrder) {
    // What is no passage goes with the one that leads up to it.
    if (blocks.at(-1)?.kind === 'withheld' && (words.kind === 'withheld' || !passageLines.has(words.line)))
      continue;
    const [, indent = '', sign, box, innerQuote, hashes] = OPENING.exec(lines[words.line - 1] ?? '') ?? [];
    const depth = depthAt(indent.replace(/> ?/g, '').replaceAll('\t', '    ').length, sign !== undefined);
    const isHeading = words.kind === 'heading';
    blocks.push({
      ...words,
      depth: isHeading ? (hashes?.length ?? 2) : depth,
      bullet: sign === undefined || isHeading ? null : bulletOf(sign, box),
      isQuoted: indent.includes('>') || innerQuote !== undefined,
    });
  }
  return blocks;
}

function wordsOfPassage({ syntax, texts }: Folder, passage: CheckedPassage, source?: Block): Words {
  const { text, line, role, references, isWithheld } = passage;
  if (isWithheld) return { kind: 'withheld', line, text: '', spans: [] };
  const links = references.map((reference): Span => {
    const { start, end } = reference;
    const note = reference.kind === 'note' ? texts.corpus.graph.notes[reference.note] : undefined;
    return note
      ? { start, end, style: 'link', to: { path: note.path, title: note.title } }
      : { start, end, style: 'reference' };
  });
  const spans = [...links, ...emphasisIn(text, source?.content ?? '', syntax)];
  return { kind: source?.kind === 'row' ? 'row' : role, line, text, spans };
}

/** What is shown of a block that is no passage. */
function wordless({ syntax, texts }: Folder, path: string, { kind, content, line }: Block): Words[] {
  const formula = kind === 'code' ? undefined : DISPLAY_FORMULA.exec(content)?.[1];
  if (kind !== 'code' && formula === undefined)
    return PICTURE.test(content) ? [{ kind: 'picture', line, text: '', spans: [] }] : [];
  // The first line of code names its language.
  const whole = formula ?? content.slice(content.indexOf('\n') + 1).trimEnd();
  const text = whole.length > MAX_CODE_CHARS ? `${whole.slice(0, MAX_CODE_CHARS).toWellFormed()}…` : whole;
  // Text that was only indented counts as code, and may be about an excluded note.
  const { passages } = parseNote(text.replace(/^[ \t]+/gm, ''), syntax);
  if (passages.some(({ spans }) => texts.pointsAtExcluded(spans, path)))
    return [{ kind: 'withheld', line, text: '', spans: [] }];
  return [{ kind: formula === undefined ? 'code' : 'formula', line, text, spans: [] }];
}

/** Gives how many lists a block is in, by its column. Blocks must be asked for in order. */
function listDepths(): (column: number, isItem: boolean) => number {
  const itemColumns: number[] = [];
  return (column, isItem) => {
    while ((itemColumns.at(-1) ?? -1) >= column) itemColumns.pop();
    if (isItem) itemColumns.push(column);
    return itemColumns.length;
  };
}

function bulletOf(sign: string, box: string | undefined): string {
  if (box !== undefined) return box === ' ' ? '☐' : '☑';
  return sign.length > 1 ? sign : '•';
}
