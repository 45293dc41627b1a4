import { endsSentence } from '../../text/prose.ts';
import type { Block } from './blocks.ts';
import type { Pointer, Syntax } from './parsed.ts';
import type { NoteEnv } from './unseen.ts';
import { visibleWords } from './words.ts';

// A field is a `Name: value` line that an export adds to a note. Its links count, and it is no passage.

const FIELD = /^[^\s:[\]`*<>|][^:[\]`<>|\n]{0,49}::?(?: +|$)/;
const READWISE_FIELD =
  /^(?:(?:author|full[ -]title|category|url|summary|document[ -](?:tags|note))::?|tags:) /i;
/** In a folder that is no export, a longer value is taken for prose. */
const MAX_VALUE_WORDS = 8;

/** Finds the fields among a note's blocks. */
export function withFields(blocks: Block[], syntax: Syntax, isReadwise: boolean): Block[] {
  const [title, first] = blocks;
  const hasHead = title?.kind === 'title' && first?.kind === 'prose' && isFieldBlock(first, syntax);
  if (!hasHead && !isReadwise) return blocks;
  return blocks.flatMap((block): Block | Block[] => {
    if (hasHead && block === first) {
      return block.content
        .split('\n')
        .map((content, at) => ({ ...block, kind: 'field', content, line: block.line + at }));
    }
    const isField =
      isReadwise && ['prose', 'property'].includes(block.kind) && READWISE_FIELD.test(block.content);
    return isField ? { ...block, kind: 'field' } : block;
  });
}

/** Notion lists a page's properties under its title. Its pages keep them when they are moved into a vault. */
function isFieldBlock({ content }: Block, { fieldsUnderTitle }: Syntax): boolean {
  if (!FIELD.test(content)) return false;
  const lines = content.split('\n');
  const fields = lines.filter((line) => FIELD.test(line));
  const isBrief = (line: string): boolean =>
    /\.md\b/.test(line) ||
    (!endsSentence(line) &&
      /: +\S/.test(line) &&
      line.replace(FIELD, '').split(' ').length <= MAX_VALUE_WORDS);
  if (fieldsUnderTitle) return fields.length > 1 || isBrief(content);
  return lines.length > 1 && fields.length === lines.length && lines.every(isBrief);
}

export function pointersOfField(content: string, env: NoteEnv): readonly Pointer[] {
  return visibleWords(content.replace(FIELD, ''), env).spans;
}
