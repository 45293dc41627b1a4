import type { Token } from 'markdown-it';
import { isNotePath } from '../names.ts';

import { markdown } from './markdown.ts';
import type { Pointer, Span, Words } from './parsed.ts';
import type { NoteEnv } from './unseen.ts';

/** A line with none of these holds no markup, and need not be parsed. */
const MARKUP = /[\\`*_~[<&#%$:=^{@|]|\(\(/;
const HTML_BREAK = /^<\/?(?:br|p|div|li|t[dhr]|h\d|summary|details|blockquote|hr)\b/i;
const HTML_ELEMENT =
  /^<\/?(?:[abipsuq]|su[bp]|em|strong|span|font|mark|kbd|small|big|ins|del|abbr|cite|center|img|iframe|video|audio|source|picture|figure|figcaption|[uod]l|d[dt]|table|t(?:head|body)|section|aside|button|input|label)[\s/>]|[=/]|^<[!?]/i;
const KINDS: readonly Pointer['kind'][] = ['name', 'block', 'tag'];

/** What stands between the cells of a table row. */
const CELL_BREAK = ' · ';

/** Turns one block's Markdown into the words that its reader sees. */
export function wordsOf(content: string, env: NoteEnv, isTableRow = false): Words {
  if (!MARKUP.test(content)) return { text: content.replace(/\s+/g, ' ').trim(), spans: [] };
  const tokens: Token[] = [];
  markdown.inline.parse(content, markdown, env, tokens);

  const words = collectWords();
  for (const token of tokens) {
    if (token.type === 'text') words.add(tidied(token.content, isTableRow));
    else if (token.type === 'text_special') words.add(token.content);
    else if (token.type === 'code_inline') words.add(token.markup.length < 3 ? token.content : ' ');
    else if (token.type === 'softbreak' || token.type === 'hardbreak') words.add(' ');
    else if (token.type === 'link_open') words.open(pointerOf(token));
    else if (token.type === 'link_close') words.close();
    else if (token.type === 'image') addEmbed(words, token);
    else if (token.type === 'html_inline') addHtml(words, token.content);
  }
  return words.finish();
}

/** CommonMark sees no bold beside Chinese punctuation, and leaves the stars that the writer meant as such. */
function tidied(text: string, isTableRow: boolean): string {
  const starless = text.includes('**') ? text.replace(/(?<![\d*])\*{2,}/g, '') : text;
  return isTableRow ? starless.replaceAll('|', CELL_BREAK) : starless;
}

function pointerOf(token: Token): Pointer | null {
  const target = String(token.attrGet('href'));
  const kind = KINDS.find((name) => name === token.info);
  return kind ? { kind, target } : pointerTo(target);
}

function pointerTo(address: string): Pointer | null {
  if (/^https?:\/\/./i.test(address)) return { kind: 'url', target: address };
  if (/^\(\(.{36}\)\)$/.test(address)) return { kind: 'block', target: address.slice(2, -2) };
  if (address.startsWith('obsidian://')) {
    const file = URL.parse(address)?.searchParams.get('file');
    return file ? { kind: 'name', target: file } : null;
  }
  return /^(?:[a-z][a-z\d+.-]*:(?! |%20)|#|\/\/|$)/i.test(address) ? null : { kind: 'path', target: address };
}

function addEmbed(words: Collector, image: Token): void {
  const pointer = pointerTo(String(image.attrGet('src')));
  const file = pointer?.target.replace(/#.*/, '') ?? '';
  if (pointer?.kind !== 'path' || !isNotePath(file)) return;
  words.open(pointer);
  words.add(image.content);
  words.close();
}

function addHtml(words: Collector, tag: string): void {
  if (/^<a\s/i.test(tag)) words.open(pointerTo(/\shref=["']([^"']*)/i.exec(tag)?.[1] ?? ''));
  else if (/^<\/a\s*>/i.test(tag)) words.close();
  else if (HTML_BREAK.test(tag)) words.add(' ');
  // What is left is the likes of `List<String>`.
  else if (!HTML_ELEMENT.test(tag)) words.add(tag);
}

interface Collector {
  add(text: string): void;
  /** A link with nowhere to point still has to be closed. */
  open(pointer: Pointer | null): void;
  close(): void;
  finish(): Words;
}

/** Joins words with single spaces, and keeps count of where each pointer's words lie. */
function collectWords(): Collector {
  let text = '';
  let owesSpace = false;
  const spans: Span[] = [];
  const opened: { pointer: Pointer | null; from: number }[] = [];
  const collector: Collector = {
    add(piece) {
      const spaced = piece.replace(/\s+/g, ' ');
      const trimmed = spaced.trim();
      owesSpace ||= spaced.startsWith(' ');
      if (trimmed === '') return;
      text += owesSpace && text !== '' ? ` ${trimmed}` : trimmed;
      owesSpace = spaced.endsWith(' ');
    },
    open(pointer) {
      opened.push({ pointer, from: text.length });
    },
    close() {
      const { pointer, from } = opened.pop() ?? {};
      if (!pointer || from === undefined) return;
      // A link counts even when all it shows is a picture, or a block that lies in another note.
      if (from === text.length && pointer.kind !== 'url') collector.add('…');
      if (from < text.length) spans.push({ ...pointer, start: from, end: text.length });
    },
    finish() {
      while (opened.length > 0) collector.close();
      const tight = spans.map((span) =>
        text[span.start] === ' ' ? { ...span, start: span.start + 1 } : span,
      );
      return { text, spans: tight.sort((a, b) => a.start - b.start) };
    },
  };
  return collector;
}
