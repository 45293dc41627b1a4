import type { Token } from 'markdown-it';
import type { Span } from '../../contract/note-page.ts';
import { markdown } from '../parse/markdown.ts';
import type { Syntax } from '../parse/parsed.ts';
import type { NoteEnv } from '../parse/unseen.ts';

const STYLES: Readonly<Record<string, Span['style']>> = { strong: 'strong', em: 'emphasis', s: 'struck' };
/** How far past the last words the next are looked for. Only a few signs ever come between. */
const REACH = 40;

/** The bold, italic, struck and code stretches of a passage's `words`, going by the Markdown that they came from. */
export function emphasisIn(words: string, source: string, syntax: Syntax): Span[] {
  if (!/[*_~`]/.test(source)) return [];
  const env: NoteEnv = { syntax, closer: null, comments: [], attachments: [], comesLater: () => false };
  const tokens: Token[] = [];
  markdown.inline.parse(source, markdown, env, tokens);

  const spans: Span[] = [];
  /** Where each open stretch starts, once its first words are found. */
  let opened: (number | null)[] = [];
  let cursor = 0;
  for (const { type, tag, nesting, content } of tokens) {
    const style = STYLES[tag];
    if (style && nesting > 0) opened.push(null);
    if (style && nesting < 0) spans.push({ start: opened.pop() ?? cursor, end: cursor, style });
    if (type !== 'text' && type !== 'text_special' && type !== 'code_inline') continue;
    for (const piece of content.split(type === 'code_inline' ? '\0' : '|')) {
      const wanted = piece.replace(/\s+/g, ' ').trim();
      const offset = words.slice(cursor, cursor + REACH + wanted.length).indexOf(wanted);
      if (offset < 0 || wanted === '') continue;
      opened = opened.map((start) => start ?? cursor + offset);
      cursor += offset + wanted.length;
      if (type === 'code_inline') spans.push({ start: cursor - wanted.length, end: cursor, style: 'code' });
    }
  }
  return spans.filter(({ start, end }) => start < end);
}
