import type { MarkdownIt, StateInline } from 'markdown-it';
import { formulaAt } from '../../contract/formulas.ts';
import { isAttachment, NOTE_EXTENSIONS } from '../files/paths.ts';
import type { Pointer } from './parsed.ts';
import { addressInTag, TEMPLATE_TAG } from './template-tags.ts';
import { envOf, unseenStretch } from './unseen.ts';

/** markdown-it's run of plain text, which here also stops where a block reference may start. */
const PLAIN_TEXT = /[^\n!#$%&(*:<=@[\\\]^_`{~]+/y;

// Every pattern is bounded or stops at the next opener, so that a line of openers costs only its length.
const WIKILINK = /(!|#)?\[\[(?!\[[^[\]\n]*\]\]\])((?:[^[\]\n]|\[[^[\]\n]*\]){0,1000})\]\]/y;
const LABELLED_PAGE = /\[([^[\]\n]*)\]\(\[\[([^[\]\n]+)\]\]\)/y;
/** A page whose name has links in it, in Roam and Logseq. */
const NESTED_NAME =
  /(#?)\[\[(?=[^[\]\n]{0,300}\[\[)((?:[^[\]\n]|\[\[(?:[^[\]\n]|\[\[[^[\]\n]{1,300}\]\]){1,300}\]\]){1,300})\]\]/y;
/** Notion cuts a long name short, even inside brackets. */
const NOTION_LINK =
  /\[((?:[^[\]\n]|\[[^[\]\n]{0,300}\]){0,500})\]\(((?!http)[^\s\]]{1,1000}?%20[\da-f]{32}\.md)\)/y;
const SPACED_PATH = new RegExp(
  String.raw`!?\[([^[\]\n]*)\]\(((?:[^()[\n]|\([^()[\n]*\)){1,500}?\.(?:${NOTE_EXTENSIONS.join('|')})(?:#[^()[\n]*)?)\)`,
  'iy',
);
const SPACED_PAGE =
  /\[((?:[^[\]\n]|\[[^[\]\n]{0,100}\]){1,300})\]\(([\p{L}\p{N}][\p{L}\p{N}\p{M} _.-]{1,200}(?:#[^()[\n]{0,200})?)\)/uy;
const SPACED_IMAGE = /!\[[^[\]\n]*\]\((?:[^()[\n]|\([^()[\n]*\)){1,500}\)/y;
const BLOCK_REFERENCE = /\(\(([\da-f]{8}-[\da-f-]{27})\)\)/iy;
/** `{:height 20}`, `{: .note}`, `{#anchor}` or `{ width="50%" }`. */
const ATTRIBUTES =
  /\{(?::[a-z .#]| ?\.[a-z]|#(?! )| #[a-z]| ?(?:width|height|target|align|loading|title|data-[\w-]+)=)[^{}\n]{0,300}\}/iy;
const MACRO = /\{\{(?:(?:\[\[)?(embed(?:-[a-z]+)?|cloze|alias)(?:\]\])?(?:: ?| ))?([^{}\n]*)\}\}/y;
/** A component of MDX on a line of its own or a wiki's table of contents. */
const PLACEHOLDER = /(?<=^|\n)(?:<[A-Z][\w.]*>|\[\[_TOC_\]\]|\[TOC\])(?=\n|$)/y;
/** Dataview's `[key:: value]` and `(key:: value)`. */
const INLINE_FIELD =
  /\[[\p{L}\p{N}_ -]{1,50}::(?!\w+(?:\]|::))((?:[^[\]\n]|\[\[[^[\]\n]{1,300}\]\]|\[[^[\]\n]{0,300}\]){0,500})\](?!\()|\([\p{L}\p{N}_ -]{1,50}:: ((?:[^()\n]|\([^()\n]{0,500}\)){0,500})\)/uy;
/** Pandoc's. Outside brackets only a key with a year is one, since the rest are people. */
const CITATION =
  /(?<=\[(?:cite:|-)?|\[[^[\]\n]{0,200}@[^[\]\n]{1,200}; ?|\[(?:see|cf\.|e\.g\.,?) )@(\w[\w:.-]{0,100}\w)|(?<![^\s(;[-])@(\p{L}[\p{L}_:.-]{0,100}\d{4}[\w-]{0,100})/uy;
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
  ['[', NOTION_LINK, readSpacedPath],
  ['[<', PLACEHOLDER],
  ['[!#', WIKILINK, readWikilink],
  ['[#', NESTED_NAME, readNestedName],
  ['[', LABELLED_PAGE, readLabelledPage],
  ['#', TAG, readTag],
  ['{', new RegExp(TEMPLATE_TAG.source, 'y'), readTemplateTag],
  [':', ADDRESS, readAddress],
];
const LATE: readonly Construct[] = [
  ['[!', SPACED_PATH, readSpacedPath],
  ['[', SPACED_PAGE, readSpacedPage],
  ['!', SPACED_IMAGE],
  ['{', ATTRIBUTES],
  ['[(', INLINE_FIELD, readInlineField],
  ['^[', ANCHOR],
  ['(', BLOCK_REFERENCE, readBlockReference],
  ['{', MACRO, readMacro],
  ['@', MENTION, readMention],
  ['@', CITATION, readCitation],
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
  const standsAlone = /^(?:\$\$|\\\[)/.test(typed) && typed === state.src.trim();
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
    if (candidates) for (const construct of candidates) if (attempt(state, construct)) return true;
    return false;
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

/** `words` may be a function that reads them. */
function point(state: StateInline, { kind, target }: Pointer, words: string | (() => void)): void {
  const opening = state.push('link_open', 'a', 1);
  opening.info = kind;
  opening.attrs = [['href', target]];
  if (typeof words === 'string') state.pending = words;
  else words();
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
  if (sign === '#' && name !== '') pointAtBracketedTag(state, name);
  else if (sign === '!' && isAttachment(name.replace(/#.*/, ''))) attachments.push(name);
  else pointAtName(state, name, label);
  return true;
}

/** `#[[name]]` is a link to that page, also where other tags are none. */
function pointAtBracketedTag(state: StateInline, target: string): void {
  const addTag = (): void => point(state, { kind: 'tag', target }, `#${target}`);
  if (envOf(state).syntax.hasBlocks) addTag();
  else point(state, { kind: 'file', target }, addTag);
}

function readNestedName(state: StateInline, [, , inside = '']: RegExpExecArray): void {
  const start = state.pos - 2 - inside.length;
  const label = /^[^[|]*\|/.exec(inside)?.[0] ?? '';
  const target = (label.slice(0, -1) || inside).trim();
  point(state, { kind: 'name', target }, () =>
    readInside(state, start + label.length, inside.length - label.length),
  );
}

function readTemplateTag(state: StateInline, [tag]: RegExpExecArray): void {
  const target = addressInTag(tag);
  if (target !== undefined && !target.includes('//')) point(state, { kind: 'path', target }, '');
}

/** In round brackets a value is part of its sentence. In square ones it is data, of which only pointers count. */
function readInlineField(state: StateInline, [, data, words]: RegExpExecArray): void {
  const shown = words ?? (/\[\[|\]\(|#\p{L}/u.test(data ?? '') ? data : undefined);
  if (shown !== undefined) readInside(state, state.pos - 1 - shown.length, shown.length);
}

function readCitation(state: StateInline, [words, bracketed, bare = '']: RegExpExecArray): boolean {
  if (state.linkLevel > 0) return false;
  point(state, { kind: 'citation', target: bracketed ?? bare }, words);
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

function readSpacedPage(state: StateInline, match: RegExpExecArray): boolean {
  if (!envOf(state).syntax.hasSpacedPages) return false;
  readSpacedPath(state, match);
  return true;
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
  const { mentionPrefix } = envOf(state).syntax;
  if (mentionPrefix === undefined || state.linkLevel > 0) return false;
  point(state, { kind: 'name', target: mentionPrefix + name }, words);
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
