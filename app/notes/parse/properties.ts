import { isAttachment } from '../files/paths.ts';
import { PROPERTY_LINE } from './blocks.ts';
import type { Frontmatter } from './frontmatter.ts';
import type { ParsedPassage, PointerSpan, Property, Words } from './parsed.ts';
import type { NoteEnv } from './unseen.ts';
import { visibleWords } from './words.ts';

export const TAG_KEYS = ['tags', 'tag'];
export const ALIAS_KEYS = ['aliases', 'alias'];
const PROSE_KEYS = new Set(['description', 'desc', 'summary', 'abstract']);

/** What names the note, and what apps write for their own use. */
const UNSEEN_KEY =
  /^(?:id|title|alias(?:es)?|collapsed|heading|filters|icon|banner|cover|image|(?:background-)?color|(?:card|query|hl|ls|excalidraw|kanban)-.*|logseq\..*)$/;

export function propertyOfLine(content: string, line: number): Property {
  const [opening = '', key = ''] = PROPERTY_LINE.exec(content) ?? [];
  const value = content.slice(opening.length).trim();
  return { key: key.toLowerCase(), values: value === '' ? [] : [value], line };
}

export function valuesOf(properties: readonly Property[], keys: readonly string[]): string[] {
  return properties.filter(({ key }) => keys.includes(key)).flatMap(({ values }) => values);
}

/** The names in a value such as `Hive, [[Bees, wild]], #honey`. */
export function namesIn(value: string): string[] {
  return (value.match(/\[\[[^[\]]+\]\]|(?:[^,，[]|\[(?!\[)){1,300}/g) ?? [])
    .map((name) => name.trim().replace(/^["'#[]+|(?<!["'\]])["'\]]+$/g, ''))
    .filter((name) => name !== '');
}

/** A tag has no spaces, except in Logseq, where it is a page's name. */
function tagsIn(value: string, hasBlocks = false): string[] {
  const separator = hasBlocks ? /\s#/ : /[\s#]+/;
  return namesIn(value).flatMap((name) => name.split(separator).filter((tag) => tag !== ''));
}

/** A property is a passage if it points somewhere or is prose. Dates, flags and counts are neither. */
export function passageOfProperty({ key, values, line }: Property, env: NoteEnv): ParsedPassage | null {
  if (UNSEEN_KEY.test(key)) return null;
  const parts = TAG_KEYS.includes(key)
    ? values.flatMap((value) => tagWords(value, env))
    : values.map((value) => valueWords(value, env));
  const isProse = PROSE_KEYS.has(key);
  const words = joined(isProse ? '' : `${key}: `, parts);
  if (isProse) return words.text === '' ? null : { ...words, line, role: 'prose' };
  return words.spans.length > 0 || parts.some(isSentence) ? { ...words, line, role: 'property' } : null;
}

function isSentence({ text }: Words): boolean {
  return /(?:\S{1,30} ){5}|\p{Script=Han}{10}/u.test(text);
}

function tagWords(value: string, env: NoteEnv): Words[] {
  if (value.includes('[[') && !env.syntax.hasBlocks) return [valueWords(value, env)];
  return tagsIn(value, env.syntax.hasBlocks).map((target) => ({
    text: target,
    spans: [{ kind: 'tag', target, start: 0, end: target.length }],
  }));
}

function valueWords(value: string, env: NoteEnv): Words {
  const { text, spans } = visibleWords(value, { ...env, closer: null });
  // Logseq reads no links in a value that is quoted as a whole.
  if (env.syntax.hasBlocks && /^".*"$/.test(value)) return { text, spans: [] };
  const isNoise = ({ kind, target }: PointerSpan): boolean =>
    kind === 'tag' ? /^(?:[\da-f]{3}){1,2}$/i.test(target) : kind !== 'url' && isAttachment(target);
  return { text, spans: spans.filter((span) => !isNoise(span)) };
}

function joined(opening: string, parts: readonly Words[]): Words {
  let text = opening;
  const spans: PointerSpan[] = [];
  for (const part of parts.filter((words) => words.text !== '')) {
    if (text.length > opening.length) text += ', ';
    const shift = text.length;
    for (const span of part.spans) spans.push({ ...span, start: span.start + shift, end: span.end + shift });
    text += part.text;
  }
  return { text, spans };
}

const CONSENT = /^["']?(?:true|yes|on|1)["']?$/i;
const STRAY_REFUSAL =
  /^[ \t]*[[(]?lull[ \t]*[:：=]{1,2}[ \t]*["'“]?(?:false|no|off|never)["'”]?[\])]?[ \t]*$/im;

/**
 * Why a note asks not to be read, if it does. Any `lull` property that is not a plain yes is a no, and so is
 * a `lull: false` that missed the frontmatter and stands on a line of the text or in a comment.
 */
export function optOutOf(
  { broken }: Frontmatter,
  properties: readonly Property[],
  texts: readonly string[],
): string | null {
  if (broken !== null && /\blull["']?[ \t]*[:：=]/i.test(broken)) {
    return 'its frontmatter mentions lull: and cannot be parsed';
  }
  const refuses =
    properties.some(isRefusal) || texts.some((text) => /lull/i.test(text) && STRAY_REFUSAL.test(text));
  return refuses ? 'marked lull: false' : null;
}

function isRefusal({ key, parent, values }: Property): boolean {
  return (/^lull:?$/.test(key) || parent === 'lull') && !values.every((value) => CONSENT.test(value));
}
