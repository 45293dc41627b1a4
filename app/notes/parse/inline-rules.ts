import type { MarkdownIt, StateInline } from 'markdown-it';
import { isAttachment, withoutExtension } from '../names.ts';
import type { Pointer } from './parsed.ts';
import { envOf, unseenStretch } from './unseen.ts';

// Every pattern is bounded or stops at the next opener, so that a line of openers costs only its length.
const WIKILINK = /(!|#)?\[\[(?!\[[^[\]\n]*\]\]\])((?:[^[\]\n]|\[[^[\]\n]*\]){0,1000})\]\]/y;
const LABELLED_PAGE = /\[([^[\]\n]*)\]\(\[\[([^[\]\n]+)\]\]\)/y;
const SPACED_PATH =
  /!?\[([^[\]\n]*)\]\(((?:[^()[\n]|\([^()[\n]*\)){1,500}?\.(?:md|markdown)(?:#[^()[\n]*)?)\)/iy;
const BLOCK_REFERENCE = /\(\(([\da-f]{8}-[\da-f-]{27})\)\)/gi;
const MACRO = /\{\{(?:(embed|cloze) )?([^{}\n]*)\}\}/y;
const TAG = /(?<![\p{L}\p{N}/&#=\\])#([\p{L}\p{N}\p{M}\p{Extended_Pictographic}\u200d_/.-]{1,200})/uy;
const MENTION = /(?<![^\s(])@([\p{L}\p{N}_.-]{0,100}[\p{L}\p{N}])/uy;
const ADDRESS = /(?<=(https?)):\/\/(?:[^\s<>"`|()[\]\u3000-\u303f\uff00-\uffef]|\([^\s()]*\)){1,2000}/y;
const HIGHLIGHT = /(==|\^\^)(?=[^\s=^])(.{1,1000}?)(?<=\S)\1/y;
const ANCHOR = /(?<=^|\s|\]\])\^[a-z\d-]+(?=[ \t]*(?:\n|$))|\[\^[^\s[\]]+\]/iy;
const TEMPLATE_VARIABLE = /\{\{|<%|\$\{|\$[A-Z]+_[A-Z]/;

/** Stands for the words of a block that lies in another note. */
const ELSEWHERE = '…';

type Reader = (state: StateInline, match: RegExpExecArray) => boolean | void;

/** Teaches markdown-it what note apps add to a line. Each pointer becomes a link, with its kind in `info`. */
export function addInlineRules({ inline: { ruler } }: MarkdownIt): void {
  ruler.before('escape', 'unseen', unseenStretch);
  ruler.before('link', 'wikilink', rule('[!#', WIKILINK, readWikilink));
  ruler.before('link', 'labelled_page', rule('[', LABELLED_PAGE, readLabelledPage));
  ruler.after('image', 'spaced_path', rule('[!', SPACED_PATH, readSpacedPath));
  ruler.push('anchor', rule('^[', ANCHOR, () => true)); // prettier-ignore
  ruler.push('macro', rule('{', MACRO, readMacro));
  ruler.push('tag', rule('#', TAG, readTag));
  ruler.push('mention', rule('@', MENTION, readMention));
  ruler.push('address', rule(':', ADDRESS, readAddress));
  ruler.push('highlight', rule('=^', HIGHLIGHT, readHighlight));
}

/** Block references hold nothing that stops markdown-it's run of text, so they are respelt beforehand. */
export function respellBlockReferences(content: string): string {
  return content.replace(BLOCK_REFERENCE, '[[(($1))]]');
}

/** Declines while markdown-it only looks for the end of a label, where brackets need merely balance. */
function rule(starts: string, pattern: RegExp, read: Reader) {
  return (state: StateInline, silent: boolean): boolean => {
    const start = state.pos;
    if (silent || !starts.includes(state.src.charAt(start))) return false;
    pattern.lastIndex = start;
    const match = pattern.exec(state.src);
    if (!match || start + match[0].length > state.posMax) return false;
    state.pos += match[0].length;
    if (read(state, match) !== false) return true;
    state.pos = start;
    return false;
  };
}

function point(state: StateInline, { kind, target }: Pointer, words: string): void {
  const opening = state.push('link_open', 'a', 1);
  opening.info = kind;
  opening.attrs = [['href', target]];
  state.pending = words;
  state.push('link_close', 'a', -1);
}

function pointAtName(state: StateInline, name: string, label: string): void {
  const block = /^\(\((.{36})\)\)$/.exec(name)?.[1];
  if (block !== undefined) return point(state, { kind: 'block', target: block }, label || ELSEWHERE);
  const [note = '', heading = ''] = name.replace(/^dendron:\/\/[^/]*\/|^(?:\.\.?\/)+/, '').split(/#(?=\S)/);
  if (note === '') state.pending += label || heading.replace(/^\^.*/, '');
  else point(state, { kind: 'name', target: name }, label || withoutExtension(note));
}

/** Reads part of a match as ordinary Markdown. */
function readInside(state: StateInline, start: number, length: number): void {
  const { pos, posMax } = state;
  Object.assign(state, { pos: start, posMax: start + length });
  state.md.inline.tokenize(state);
  Object.assign(state, { pos, posMax });
}

function readWikilink(state: StateInline, [, sign, inside = '']: RegExpExecArray): boolean {
  // A citation: `[[1]](https://…)`.
  if (/^\d+$/.test(inside) && state.src.startsWith('(http', state.pos)) return false;
  const [first = '', ...others] = inside.split(/\\?\|/).map((part) => part.trim());
  const labelFirst = envOf(state).syntax.labelFirst && others.length > 0;
  const [name, label] = labelFirst ? [others.join('|'), first] : [first, others.join('|')];
  if (TEMPLATE_VARIABLE.test(name)) return true;
  if (sign === '#' && name !== '') point(state, { kind: 'tag', target: name }, `#${name}`);
  else if (sign !== '!' || !isAttachment(name.replace(/#.*/, ''))) pointAtName(state, name, label);
  return true;
}

function readLabelledPage(state: StateInline, [, label = '', name = '']: RegExpExecArray): void {
  pointAtName(state, name.trim(), label);
}

/** CommonMark wants `%20` for a space in a path. People type the space. */
function readSpacedPath(state: StateInline, [, label = '', target = '']: RegExpExecArray): void {
  point(state, { kind: 'path', target }, label);
}

/** An embed or cloze shows what it holds. Queries, players and template variables show no words. */
function readMacro(state: StateInline, [, name, inside = '']: RegExpExecArray): void {
  if (name !== undefined) readInside(state, state.pos - 2 - inside.length, inside.length);
}

function readTag(state: StateInline, [, typed = '']: RegExpExecArray): boolean {
  const { hasBlocks, labelFirst } = envOf(state).syntax;
  const tag = typed.replace(hasBlocks || labelFirst ? /[./]+$/ : /\/*(?:\..*)?$/, '');
  if (state.linkLevel > 0 || !/[^\d_./-]/.test(tag)) return false;
  state.pos -= typed.length - tag.length;
  point(state, { kind: 'tag', target: tag }, `#${tag}`);
  return true;
}

function readMention(state: StateInline, [words, name = '']: RegExpExecArray): boolean {
  const target = envOf(state).syntax.mentionTarget?.(name);
  if (target === undefined || state.linkLevel > 0) return false;
  point(state, { kind: 'name', target }, words);
  return true;
}

/** markdown-it stops at the colon, when the scheme is already among the words. */
function readAddress(state: StateInline, [typed, scheme = '']: RegExpExecArray): boolean {
  if (state.linkLevel > 0 || !state.pending.endsWith(scheme)) return false;
  const rest = typed.replace(/(?<![.,;:!?'*_~])[.,;:!?'*_~]+$/, '');
  state.pos -= typed.length - rest.length;
  state.pending = state.pending.slice(0, -scheme.length);
  point(state, { kind: 'url', target: scheme + rest }, scheme + rest);
  return true;
}

function readHighlight(state: StateInline, [, , inside = '']: RegExpExecArray): void {
  readInside(state, state.pos - 2 - inside.length, inside.length);
}
