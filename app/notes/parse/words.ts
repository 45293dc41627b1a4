import type { Token } from 'markdown-it';
import { isNotePath } from '../files/paths.ts';
import { markdown } from './markdown.ts';
import type { Pointer, PointerSpan, Words } from './parsed.ts';
import type { NoteEnv } from './unseen.ts';

/** A block with none of this needs no parsing. */
const MARKUP = /[\\`*_[<^{|$]|~~|&[#\w]+;|#\S|%%|==|:\/\/|:LOGBOOK|@\S|\(\(/;
/** A wikilink that is only a name, which is all the markup that most lines of most notes have. */
const BARE_WIKILINK = /(?<![!#])\[\[([\p{L}\p{N}][^[\]\n|#{<$:\\]{0,200})\]\](?!\()/u;
const HTML_BREAK = /^<\/?(?:br|p|div|li|t[dhr]|h\d|summary|details|blockquote|hr)\b/i;
const HTML_ELEMENT =
  /^<\/?(?:[abipsuq]|su[bp]|em|strong|span|font|mark|kbd|small|big|ins|del|abbr|cite|center|img|iframe|video|audio|source|picture|figure|figcaption|[uod]l|d[dt]|table|t(?:head|body)|section|aside|button|input|label)[\s/>]|[=/]|^<[!?]/i;
const KINDS: readonly Pointer['kind'][] = ['name', 'block', 'tag'];

/** What stands between the cells of a table row. */
const CELL_BREAK = ' · ';

/** Turns one block's Markdown into the words that its reader sees. */
export function visibleWords(content: string, env: NoteEnv, isTableRow = false): Words {
  const parts = content.split(BARE_WIKILINK);
  const isPlain = parts.every((part, at) => (at % 2 === 0 ? !MARKUP.test(part) : !isNotePath(part.trim())));
  return isPlain ? plainWords(parts) : parsedWords(content, env, isTableRow);
}

/** `parts` are words and names in turn. Gives what the parser would, several times sooner. */
function plainWords(parts: readonly string[]): Words {
  const words = new WordCollector();
  for (const [at, part] of parts.entries()) {
    if (at % 2 === 0) words.add(part);
    else words.addPointer({ kind: 'name', target: part.trim() }, part.trim());
  }
  return words.finish();
}

export function parsedWords(content: string, env: NoteEnv, isTableRow = false): Words {
  const tokens: Token[] = [];
  markdown.inline.parse(content, markdown, env, tokens);
  const words = new WordCollector();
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

function addEmbed(words: WordCollector, image: Token): void {
  const pointer = pointerTo(String(image.attrGet('src')));
  const file = pointer?.target.replace(/#.*/, '') ?? '';
  if (pointer?.kind !== 'path' || !isNotePath(file)) return;
  words.addPointer(pointer, image.content);
}

function addHtml(words: WordCollector, tag: string): void {
  if (/^<a\s/i.test(tag)) words.open(pointerTo(/\shref=["']([^"']*)/i.exec(tag)?.[1] ?? ''));
  else if (/^<\/a\s*>/i.test(tag)) words.close();
  else if (HTML_BREAK.test(tag)) words.add(' ');
  // What is left is the likes of `List<String>`.
  else if (!HTML_ELEMENT.test(tag)) words.add(tag);
}

/** Stands for the words of a link that shows only a picture, or a block that lies in another note. */
const NO_WORDS = '…';

/** Joins words with single spaces, and keeps count of where each pointer's words lie. */
class WordCollector {
  private text = '';
  private owesSpace = false;
  private readonly spans: { -readonly [Key in keyof PointerSpan]: PointerSpan[Key] }[] = [];
  private readonly opened: { pointer: Pointer | null; start: number }[] = [];

  add(piece: string): void {
    const trimmed = piece.trim();
    if (trimmed === '') return void (this.owesSpace ||= piece !== '');
    const spaced = /[^\S ]| {2}/.test(trimmed) ? trimmed.replace(/\s+/g, ' ') : trimmed;
    const needsSpace = this.text !== '' && (this.owesSpace || piece[0] !== trimmed[0]);
    this.text += needsSpace ? ` ${spaced}` : spaced;
    this.owesSpace = piece.at(-1) !== trimmed.at(-1);
  }

  /** A link with nowhere to point still has to be closed. */
  open(pointer: Pointer | null): void {
    this.opened.push({ pointer, start: this.text.length });
  }

  close(): void {
    const { pointer, start = 0 } = this.opened.pop() ?? {};
    if (!pointer) return;
    const { kind, target } = pointer;
    if (start === this.text.length && kind !== 'url') this.add(NO_WORDS);
    if (start < this.text.length) this.spans.push({ kind, target, start, end: this.text.length });
  }

  addPointer(pointer: Pointer, words: string): void {
    this.open(pointer);
    this.add(words);
    this.close();
  }

  finish(): Words {
    while (this.opened.length > 0) this.close();
    const { text, spans } = this;
    for (const span of spans) if (text[span.start] === ' ') span.start++;
    return { text, spans: spans.sort((a, b) => a.start - b.start) };
  }
}
