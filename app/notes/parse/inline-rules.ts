import type { MarkdownIt, StateInline } from 'markdown-it';
import { formulaAt } from '../../contract/formulas.ts';
import { isAttachment } from '../files/paths.ts';
import type { Pointer } from './parsed.ts';
import { envOf, unseenStretch } from './unseen.ts';

/** markdown-it's run of plain text, which here also stops where a block reference may start. */
const PLAIN_TEXT = /[^\n!#$%&(*:<=@[\\\]^_`{~]+/y;

// Every pattern is bounded or stops at the next opener, so that a line of openers costs only its length.
const WIKILINK = /(!|#)?\[\[(?!\[[^[\]\n]*\]\]\])((?:[^[\]\n]|\[[^[\]\n]*\]){0,1000})\]\]/y;
const LABELLED_PAGE = /\[([^[\]\n]*)\]\(\[\[([^[\]\n]+)\]\]\)/y;
const SPACED_PATH =
  /!?\[([^[\]\n]*)\]\(((?:[^()[\n]|\([^()[\n]*\)){1,500}?\.(?:md|markdown)(?:#[^()[\n]*)?)\)/iy;
const SPACED_IMAGE = /!\[[^[\]\n]*\]\((?:[^()[\n]|\([^()[\n]*\)){1,500}\)/y;
const BLOCK_REFERENCE = /\(\(([\da-f]{8}-[\da-f-]{27})\)\)/iy;
const IMAGE_SIZE = /\{:(?:height|width) [^{}\n]*\}/y;
const MACRO = /\{\{(?:(embed|cloze) )?([^{}\n]*)\}\}/y;
const TAG = /(?<![\p{L}\p{N}/&#\\])#([\p{L}\p{N}\p{M}\p{Extended_Pictographic}\u200d_/.-]{1,200})/uy;
const MENTION = /(?<![^\s(])@([\p{L}\p{N}_.-]{0,100}[\p{L}\p{N}])/uy;
const ADDRESS = /(?<=(https?)):\/\/(?:[^\s<>"`|()[\]\u3000-\u303f\uff00-\uffef]|\([^\s()]*\)){1,2000}/y;
const HIGHLIGHT = /(==|\^\^)(?=[^\s=^])(.{1,1000}?)(?<=\S)\1/y;
const ANCHOR = /(?<=^|\s|\]\]|[.!?。！？])\^[a-z\d-]+(?=[ \t]*(?:\n|$))|\[\^[^\s[\]]+\]/iy;
const TEMPLATE_VARIABLE = /\{\{|<%|\$\{|\$[A-Z]+_[A-Z]/;

type Reader = (state: StateInline, match: RegExpExecArray) => boolean | void;

/** The signs that it can start with, its pattern, and what it shows. With no reader it shows no words. */
type Construct = readonly [starts: string, pattern: RegExp, read?: Reader];

/** These outrank CommonMark's links. */
const EARLY: readonly Construct[] = [
  ['[!#', WIKILINK, readWikilink],
  ['[', LABELLED_PAGE, readLabelledPage],
  ['#', TAG, readTag],
  [':', ADDRESS, readAddress],
];
const LATE: readonly Construct[] = [
  ['[!', SPACED_PATH, readSpacedPath],
  ['!', SPACED_IMAGE],
  ['{', IMAGE_SIZE],
  ['^[', ANCHOR],
  ['(', BLOCK_REFERENCE, readBlockReference],
  ['{', MACRO, readMacro],
  ['@', MENTION, readMention],
  ['=^', HIGHLIGHT, readHighlight],
];

/** Teaches markdown-it what note apps add to a line. Each pointer becomes a link, with its kind in `info`. */
export function addInlineRules({ inline: { ruler } }: MarkdownIt): void {
  ruler.at('text', plainText);
  ruler.after('text', 'formula', formula);
  ruler.after('formula', 'unseen', unseenStretch);
  ruler.after('unseen', 'early', ruleFor(EARLY));
  ruler.push('late', ruleFor(LATE));
}

function plainText(state: StateInline, silent: boolean): boolean {
  PLAIN_TEXT.lastIndex = state.pos;
  if (!PLAIN_TEXT.test(state.src)) return false;
  const end = Math.min(PLAIN_TEXT.lastIndex, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/** Some exports escape every bracket, so `\(…\)` is a formula only with a sign of one, or with no word or year. */
const READS_AS_TEX = /\\[a-z]{2}|(?<!\\)[\^_=]|^(?!.*(?:\p{L}{2}|\d{4}))/isu;
/** Stray dollars must not hide a link or a tag, which an exclusion may go by. */
const HOLDS_POINTER = /\[\[\p{L}|\]\([^()]*\.md|\s#\p{L}/u;

/** Keeps a formula as it was typed, since its signs are no Markdown. One that is a block to itself shows no words. */
function formula(state: StateInline, silent: boolean): boolean {
  const sign = state.src[state.pos];
  const found = sign === '$' || sign === '\\' ? formulaAt(state.src, state.pos) : null;
  if (!found || found.end > state.posMax || HOLDS_POINTER.test(found.tex)) return false;
  if (sign === '\\' && !READS_AS_TEX.test(found.tex)) return false;
  const typed = state.src.slice(found.start, found.end);
  const standsAlone = typed.startsWith('$$') && typed === state.src.trim();
  if (!silent && !standsAlone) state.push('text_special', '', 0).content = typed;
  state.pos = found.end;
  return true;
}

/** Declines while markdown-it only looks for the end of a label, where brackets need merely balance. */
function ruleFor(constructs: readonly Construct[]): (state: StateInline, silent: boolean) => boolean {
  const signs = constructs.flatMap(([starts]) => [...starts]);
  const bySign = new Map(signs.map((sign) => [sign, constructs.filter(([starts]) => starts.includes(sign))]));
  return (state, silent) => {
    const candidates = silent ? undefined : bySign.get(state.src.charAt(state.pos));
    return candidates?.some((construct) => attempt(state, construct)) ?? false;
  };
}

function attempt(state: StateInline, [, pattern, read]: Construct): boolean {
  const start = state.pos;
  pattern.lastIndex = start;
  const match = pattern.exec(state.src);
  if (!match || start + match[0].length > state.posMax) return false;
  state.pos += match[0].length;
  if (read?.(state, match) !== false) return true;
  state.pos = start;
  return false;
}

function point(state: StateInline, { kind, target }: Pointer, words: string): void {
  const opening = state.push('link_open', 'a', 1);
  opening.info = kind;
  opening.attrs = [['href', target]];
  state.pending = words;
  state.push('link_close', 'a', -1);
}

function pointAtName(state: StateInline, name: string, label: string): void {
  const [note = '', heading = ''] = name.replace(/^dendron:\/\/[^/]*\/|^(?:\.\.?\/)+/, '').split(/#(?=\S)/);
  if (note === '') state.pending += label || heading.replace(/^\^.*/, '');
  else point(state, { kind: 'name', target: name }, label || note.replace(/\.md$/i, ''));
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
  const { syntax, attachments } = envOf(state);
  const [first = '', ...others] = inside.split(/\\?\|/).map((part) => part.trim());
  const rest = others.join('|');
  // In Logseq a pipe may be part of the page's name.
  const whole = syntax.hasBlocks ? inside.trim() : first;
  const [name, label] = syntax.labelFirst && others.length > 0 ? [rest, first] : [whole, rest];
  if (TEMPLATE_VARIABLE.test(name)) return true;
  if (sign === '#' && name !== '') point(state, { kind: 'tag', target: name }, `#${name}`);
  else if (sign === '!' && isAttachment(name.replace(/#.*/, ''))) attachments.push(name);
  else pointAtName(state, name, label);
  return true;
}

function readLabelledPage(state: StateInline, [, label = '', name = '']: RegExpExecArray): void {
  pointAtName(state, name.trim(), label);
}

function readBlockReference(state: StateInline, [, target = '']: RegExpExecArray): void {
  point(state, { kind: 'block', target }, '');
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
  const tag = typed.replace(envOf(state).syntax.dottedTags ? /[./_]+$/ : /[/_]*(?:\..*)?$/, '');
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
