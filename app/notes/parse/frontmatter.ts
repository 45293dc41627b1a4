import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { parse as parseToml } from 'smol-toml';
import type { Property } from './parsed.ts';

/** Frontmatter hardly ever has one. Few enough that a bomb of them stays about the size of its text. */
const MAX_YAML_ALIASES = 8;

const OPENING = /^\s*?(?<=^|\n)(---|\+\+\+)[ \t]*\n/;
const KEY = /^["']?([^\s"'#:=-][^\n"':=]{0,100})["']?[ \t]{0,9}[:=]/;

export interface Frontmatter {
  readonly properties: readonly Property[];
  /** The frontmatter's text, if it could not be parsed as a whole. */
  readonly broken: string | null;
  /** The note with its frontmatter blanked, so that lines keep their numbers. */
  readonly body: string;
}

interface Entry {
  readonly key: string;
  readonly line: number;
  source: string;
}

export function splitFrontmatter(text: string): Frontmatter {
  const opening = OPENING.exec(text);
  if (!opening) return { properties: [], broken: null, body: text };
  const rest = text.slice(opening[0].length);
  const firstLine = opening[0].split('\n').length;
  const isToml = opening[1] === '+++';
  const closing = (isToml ? /^\+\+\+[ \t]*$/m : /^(?:-{3,}|\.\.\.)[ \t]*$/m).exec(rest);
  const source = rest.slice(0, closing?.index ?? rest.search(/\n\n|$/));
  const lines = source.split('\n');
  const entries = entriesOf(lines, firstLine);
  const whole = closing ? parseMapping(source, isToml) : null;
  const broken = whole ? null : source;
  // Prose between two rules is prose.
  if (!whole && entries[0]?.line !== firstLine + lines.findIndex((line) => /^\s*[^\s#]/.test(line))) {
    return { properties: [], broken, body: text };
  }

  const lineOf = new Map(entries.map(({ key, line }) => [key, line]));
  const properties = whole
    ? Object.entries(whole).flatMap(([key, value]) => propertiesOf(key, value, lineOf.get(key) ?? firstLine))
    : entries.map(salvage);
  const blanked = '\n'.repeat(firstLine + lines.length - 2);
  return {
    properties: [...properties, ...entries.flatMap(hashedTags)],
    broken,
    body: closing ? blanked + rest.slice(closing.index + closing[0].length) : text,
  };
}

function entriesOf(lines: readonly string[], firstLine: number): Entry[] {
  const entries: Entry[] = [];
  for (const [offset, source] of lines.entries()) {
    const key = KEY.exec(source)?.[1]?.trim();
    const last = entries.at(-1);
    if (key !== undefined) entries.push({ key, line: firstLine + offset, source });
    else if (last) last.source += `\n${source}`;
  }
  return entries;
}

function parseMapping(source: string, isToml: boolean): object | null {
  if (!/^[ \t]*[^\s#]/m.test(source)) return {};
  try {
    if (isToml) return parseToml(source);
    // Every value stays as it was typed: `no`, `1.10` and `2024-01-02` are text.
    const value = load(source, { schema: FAILSAFE_SCHEMA, maxAliases: MAX_YAML_ALIASES });
    return typeof value === 'object' && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}

/** One faulty line should not cost the note its aliases, tags and links. */
function salvage({ key, line, source }: Entry): Property {
  const values = source
    .replace(KEY, '')
    .split('\n')
    .map((value) => value.trim().replace(/^- +/, ''))
    .map((value) => value.replace(/^\[(?!\[)(.*)\]$/, '$1').replace(/^(["'])(.*)\1$/, '$2'));
  return { key: key.toLowerCase(), values: values.filter((value) => value !== ''), line };
}

/** To YAML, `tags: #private` is a comment. To whoever typed it, it is a tag. */
function hashedTags({ key, line, source }: Entry): Property[] {
  const values = /^tags?$/i.test(key) && source.match(/(?<=\s#)[^\s,#"'\]]+/g);
  return values ? [{ key: 'tags', values, line }] : [];
}

/** A nested mapping gives properties of its own. `seen` stops an alias that leads back to its anchor. */
function propertiesOf(
  key: string,
  value: unknown,
  line: number,
  parent?: string,
  seen = new Set<unknown>(),
): Property[] {
  const name = key.toLowerCase();
  const values: string[] = [];
  const nested: Property[][] = [];
  const visit = (item: unknown): void => {
    if (typeof item === 'boolean' || typeof item === 'number') values.push(String(item));
    if (item instanceof Date) values.push(item.toISOString());
    if (typeof item === 'string' && item.trim() !== '') values.push(item.trim());
    if (typeof item !== 'object' || item === null || seen.has(item)) return;
    seen.add(item);
    const link = unquotedLink(item);
    if (link !== null) values.push(link);
    else if (Array.isArray(item)) item.forEach(visit);
    else
      for (const [child, inner] of Object.entries(item))
        nested.push(propertiesOf(child, inner, line, name, seen));
  };
  visit(value);
  return [
    { key: name, values, line, parent, isList: Array.isArray(value) && !unquotedLink(value) },
    ...nested.flat(),
  ];
}

/** To YAML, `up: [[Name]]` is a list in a list. */
function unquotedLink(value: object): string | null {
  const inner: unknown = Array.isArray(value) && value.length === 1 ? value[0] : null;
  return Array.isArray(inner) && inner.every((part) => typeof part === 'string')
    ? `[[${inner.join(', ')}]]`
    : null;
}
