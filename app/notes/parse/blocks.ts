import type { Env, Token } from 'markdown-it';
import { fencedAdmonition } from './admonitions.ts';
import { BULLET, markdown } from './markdown.ts';

/** Still in Markdown. A `title` is a heading of the first level, and a `field` an export's `Name: value`. */
export interface Block {
  readonly kind: 'prose' | 'title' | 'heading' | 'row' | 'property' | 'field' | 'code';
  readonly content: string;
  readonly line: number;
  /** Counts paragraphs and list items, so that a property knows which one it belongs to. */
  readonly paragraph: number;
  /** The backticks or tildes round it. */
  readonly fence?: string;
  /** How much deeper it is nested than its indent shows, inside an admonition's fence. */
  readonly nesting?: number;
}

export const PROPERTY_LINE = /^[ \t]*([\p{L}\p{N}_.?!*+-]{1,80})::(?:[ \t]+|$|(?=\[\[))/u;
/** Who speaks, in the log of a chat. */
export const SPEAKER = /^\**(?:[Uu]ser|[Aa]ssistant)(?:\**:|:\*+)(?:\s+|$)/;
const DEFINITION = /^ {0,3}\[\^[^\s[\]]+\]:[ \t]*|^: (?= {0,2}\S)/gm;
const TABLE_RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;
/** A callout's first line, or the edge of one of Logseq's quotes and admonitions. */
const STANDS_ALONE = /^\s*(?:\[![^[\]]+\]|#\+(?:BEGIN|END)_|(?:SCHEDULED|DEADLINE): <)/;

/** Each admonition inside another is parsed once more. */
const MAX_FENCE_DEPTH = 4;

/** No paragraph is this long. Parsed in one piece, a file of markup takes hundreds of times its size in memory. */
const LONG_BLOCK_CHARS = 50_000;
/** The start of a link, or a space or sign that is outside one. A picture pasted as base64 stays whole. */
const CUTTING_PLACE = /(?<![[\]!])\[|[\s*_#`<[!](?![^[\]]{0,300}\])/g;

/** Cuts a note's body into blocks. Fills `env` with its link definitions. */
export function blocksOf(body: string, env: Env, fenceDepth = 0): Block[] {
  const tokens: Token[] = [];
  // A footnote or a term's definition is laid out like a list item, which CommonMark does not know.
  const mayDefine = body.includes('[^') || body.includes('\n: ');
  markdown.block.parse(mayDefine ? body.replace(DEFINITION, '- ') : body, markdown, env, tokens);
  const blocks: Block[] = [];
  let plain: Block['kind'] = 'prose';
  for (const [paragraph, { type, tag, content, map, info, markup }] of tokens.entries()) {
    const line = (map?.[0] ?? 0) + 1;
    const boxed = type === 'fence' && fenceDepth < MAX_FENCE_DEPTH ? fencedAdmonition(info, content) : null;
    if (boxed) {
      blocks.push({ kind: 'prose', content: boxed.title, line, paragraph, fence: markup, nesting: 1 });
      for (const inner of blocksOf(boxed.body, env, fenceDepth + 1)) {
        const nesting = (inner.nesting ?? 0) + 2;
        blocks.push({ ...inner, line: line + inner.line, paragraph: -1, fence: markup, nesting });
      }
    } else if (type === 'fence' || type === 'code_block') {
      blocks.push({ kind: 'code', content: `${info}\n${content}`, line, paragraph, fence: markup });
    } else if (content.includes('\n')) {
      // Also what stands above an empty bullet, whose lone dash CommonMark takes for a heading's underline.
      for (const block of splitParagraph(content, line, paragraph)) blocks.push(block);
    } else if (type === 'inline') {
      blocks.push({ kind: PROPERTY_LINE.test(content) ? 'property' : plain, content, line, paragraph });
    }
    plain = type !== 'heading_open' ? 'prose' : tag === 'h1' ? 'title' : 'heading';
  }
  return body.length > LONG_BLOCK_CHARS ? blocks.flatMap(cutShort) : blocks;
}

function cutShort(block: Block): Block[] {
  if (block.kind === 'code' || block.kind === 'property') return [block];
  const pieces: Block[] = [];
  for (let start = 0, line = block.line; start < block.content.length;) {
    CUTTING_PLACE.lastIndex = start + LONG_BLOCK_CHARS;
    const content = block.content.slice(start, CUTTING_PLACE.exec(block.content)?.index);
    pieces.push({ ...block, content, line });
    start += content.length;
    line += newlinesIn(content);
  }
  return pieces;
}

export function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Parts a paragraph at table rows, properties, speakers, and bullets indented too far for CommonMark. */
function* splitParagraph(content: string, firstLine: number, paragraph: number): Generator<Block> {
  const lines = content.split('\n');
  let start = 0;
  let inTable = false;
  const flush = (end: number): Block[] =>
    start < end
      ? [{ kind: 'prose', content: lines.slice(start, end).join('\n'), line: firstLine + start, paragraph }]
      : [];

  for (const [offset, typed] of lines.entries()) {
    const text = offset > 0 ? typed.replace(BULLET, '') : typed;
    const heads = TABLE_RULE.test(lines[offset + 1] ?? '');
    inTable = heads || (inTable && text.includes('|'));
    const kind = inTable ? 'row' : PROPERTY_LINE.test(text) ? 'property' : STANDS_ALONE.test(text) && 'prose';
    if (!kind && text === typed && !SPEAKER.test(text)) continue;
    yield* flush(offset);
    lines[offset] = text;
    start = kind ? offset + 1 : offset;
    if (kind && !TABLE_RULE.test(typed)) {
      yield { kind, content: kind === 'row' ? filledCells(text) : text, line: firstLine + offset, paragraph };
    }
  }
  yield* flush(lines.length);
}

function filledCells(row: string): string {
  return row
    .split(/(?<!\\)\|/)
    .filter((cell) => cell.trim() !== '')
    .join('|');
}
