import type { Token } from 'markdown-it';
import { isNotePath } from '../files/paths.ts';
import { barePathsIn, NAMES_A_FILE } from './bare-paths.ts';
import { markdown } from './markdown.ts';
import type { Pointer, PointerSpan, Words } from './parsed.ts';
import type { NoteEnv } from './unseen.ts';

/** A block with none of this needs no parsing. */
const MARKUP = new RegExp(
  `${/[\\`*_[<^{|$]|~~|&[#\w]+;|#\S|%%|==|::|:\/\/|:LOGBOOK|@\S|\(\(/.source}|${NAMES_A_FILE.source}`,
);
/** A wikilink that is only a name, which is all the markup that most lines of most notes have. */
const BARE_WIKILINK = /(?<![!#])\[\[([\p{L}\p{N}][^[\]\n|#{<$:\\]{0,200})\]\](?!\()/u;
const HTML_BREAK = /^<\/?(?:br|p|div|li|t[dhr]|h\d|summary|details|blockquote|hr)\b/i;
const HTML_ELEMENT =
  /^<\/?(?:[abipsuq]|su[bp]|em|strong|span|font|mark|kbd|small|big|ins|del|abbr|cite|center|img|iframe|video|audio|source|picture|figure|figcaption|[uod]l|d[dt]|table|t(?:head|body)|section|aside|button|input|label)[\s/>]|[=/]|^<[!?]/i;
const KINDS: readonly Pointer['kind'][] = ['name', 'block', 'tag', 'citation', 'file'];
/** Dataview shows the result of such code. */
const INLINE_QUERY = /^(?:\$=|=\s*(?:this\b|\[\[|[a-z]\w*[.(]))/;

/** What stands between the cells of a table row. */
const CELL_BREAK = ' · ';

/** Turns one block's Markdown into the words that its reader sees. */
export function visibleWords(content: string, env: NoteEnv, isTableRow = false): Words {
  const parts = content.includes('[[') ? content.split(BARE_WIKILINK) : [content];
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
    if (token.type === 'text') addText(words, tidied(token.content, isTableRow), env);
    else if (token.type === 'text_special') words.add(token.content);
    else if (token.type === 'code_inline') addCode(words, token, env);
    else if (token.type === 'softbreak' || token.type === 'hardbreak') words.add(' ');
    else if (token.type === 'link_open') words.open(pointerOf(token));
    else if (token.type === 'link_close') words.close();
    else if (token.type === 'image') addEmbed(words, token);
    else if (token.type === 'html_inline') addHtml(words, token.content);
  }
  return words.finish();
}

function addText(words: WordCollector, text: string, { syntax }: NoteEnv): void {
  let shownUpTo = 0;
  for (const { start, end, path, words: shown } of words.isInLink
    ? []
    : barePathsIn(text, syntax.linksByFileName)) {
    words.add(text.slice(shownUpTo, start));
    words.addPointer({ kind: 'file', target: path }, shown);
    shownUpTo = end;
  }
  words.add(text.slice(shownUpTo));
}

function addCode(words: WordCollector, { markup, content }: Token, env: NoteEnv): void {
  if (markup.length >= 3 || INLINE_QUERY.test(content)) words.add(' ');
  else if (env.syntax.linksByFileName) addText(words, content, env);
  else words.add(content);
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
  if (/^(?:obsidian|bear):\/\//.test(address)) {
    const name = URL.parse(address)?.searchParams.get(address.startsWith('bear') ? 'title' : 'file');
    return name ? { kind: 'name', target: name } : null;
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
  if (/^<(?:[aA]|Link)\s/.test(tag))
    words.open(pointerTo(/\s(?:href|to)=["']([^"']*)/i.exec(tag)?.[1] ?? ''));
  else if (/^<\/(?:[aA]|Link)\s*>/.test(tag)) words.close();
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

  get isInLink(): boolean {
    return this.opened.length > 0;
  }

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
    return { text, spans: spans.sort((a, b) => a.start - b.start || b.end - a.end) };
  }
}
