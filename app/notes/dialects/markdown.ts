import type { Note } from '../../contract/graph.ts';
import { fold, isBundled, slugOf, stemOf } from '../files/paths.ts';
import type { NoteNaming } from '../parse/parse-note.ts';
import { ALIAS_KEYS, namesIn, valuesOf } from '../parse/properties.ts';
import { besideNote, byEnding, byKey, findWith, folderIndex, fromTop, type Finder } from './finding.ts';
import type { Description, Destination, Rules } from './rules.ts';
import { escaped, markdownLinks, seeAlso, wikilinks } from './spelling.ts';

const DATES = [
  /\d{4}[-_. ]?(?:[01]\d[-_. ]?[0-3]\d|w[0-5]?\d|q[1-4])/,
  /\d{4}[-_][01]\d/,
  /\d{4}年[01]?\d月[0-3]?\d日/,
  /[0-3]\d[-_.][0-3]\d[-_.]\d{4}/,
  /(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* [0-3]?\d(?:st|nd|rd|th)?,? \d{4}/,
].map(({ source }) => source);
const WEEKDAY = /[-_, (]+(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?|[周星].{1,2})\)?/.source;
/** A day, week, month or quarter, alone or with the day's name. A date with a subject is an ordinary note. */
const DATED = new RegExp(`^(?:${DATES.join('|')})(?:${WEEKDAY})?$`, 'i');
const INDEX = /^(?:_?[Ii]ndex|INDEX|README|[Rr]eadme|SUMMARY|MEMORY)$/;

/** The time stamp that opens a Zettelkasten note's name. */
export const ZETTEL_ID = /^\d{8}(?:\d{4,6}|T\d{6})(?!\d)/;

function roleOf(stem: string, { properties }: NoteNaming): Note['role'] {
  if (DATED.test(stem)) return 'dated';
  // A site's post that shares a folder with its pictures.
  if (stem === 'index' && properties.some(({ key }) => key === 'date')) return 'note';
  return INDEX.test(stem) ? 'index' : 'note';
}

/** A list names an alias in each item. A single value may name several, with commas. */
function aliasesOf({ properties }: NoteNaming): string[] {
  return properties
    .filter(({ key }) => ALIAS_KEYS.includes(key))
    .flatMap(({ values, isList }) => (isList ? values : values.flatMap(namesIn)));
}

/** The title that a note gives itself, unless that is a template's unfilled blank. */
export function statedTitle({ properties }: NoteNaming): string | undefined {
  return valuesOf(properties, ['title'])
    .find((title) => !/\{\{|<%/.test(title))
    ?.replace(/\s+/g, ' ');
}

/** `name` is the file's name without the id that the dialect adds to it. */
export function describeAs(path: string, note: NoteNaming, title: string, name = stemOf(path)): Description {
  const stem = stemOf(path).normalize();
  const aliases = aliasesOf(note);
  const id = ZETTEL_ID.exec(stem)?.[0];
  const ids = [...valuesOf(note.properties, ['id', 'uid']), ...(id === undefined ? [] : [id])];
  const others = [title, name, ...valuesOf(note.properties, ['name', 'permalink', 'slug'])];
  const keys = [
    ...aliases.map((alias) => `alias:${fold(alias)}`),
    ...ids.map((value) => `id:${fold(value)}`),
    ...others.map((other) => `slug:${slugOf(other)}`),
  ];
  return {
    title: title.normalize(),
    names: [...new Set([title, name, ...aliases].map((text) => text.normalize()))],
    role: roleOf(stem, note),
    keys: [...new Set(keys)],
  };
}

export const byAlias = byKey((name) => `alias:${fold(name)}`);
/** A link keeps its id when the words after it go out of date. */
export const byId = byKey((name) => `id:${fold(ZETTEL_ID.exec(name)?.[0] ?? name)}`);
export const bySlug = byKey((name) => `slug:${slugOf(name)}`);

/** A bare name is looked for beside the note first, and a path from the top of the folder. */
const byPlace: Finder = (name, from, catalog) =>
  name.includes('/')
    ? (fromTop()(name, from, catalog) ?? besideNote(name, from, catalog) ?? byEnding(name, from, catalog))
    : byEnding(name, from, catalog);
const NAME_FINDERS = [byPlace, byAlias, byId, bySlug, folderIndex];
export const PATH_FINDERS = [besideNote, fromTop(), byEnding, folderIndex];

/** A textbundle, or a page with links in its name, comes from an app that follows only names. */
function linksByName({ path }: Destination): string[] {
  return isBundled(path) || path.includes('[[') ? [`[[${stemOf(path)}]]`] : [];
}

/** No app says what a link means here, so any fair sign of what its writer meant counts. */
export const markdownRules: Rules = {
  dialect: 'markdown',
  syntax: {},
  describe: (path, note) => describeAs(path, note, statedTitle(note) ?? note.heading ?? stemOf(path)),
  resolve: (pointer, from, catalog) =>
    findWith(pointer.kind === 'name' ? NAME_FINDERS : PATH_FINDERS, pointer, from, catalog),
  spell: (to, from) => [
    ...linksByName(to),
    ...(to.prefersWikilinks ? wikilinks(to) : []),
    ...markdownLinks(to, from),
  ],
  line: seeAlso,
  place: (name) => `${name}.md`,
  layOut: (title, paragraphs) => [`# ${escaped(title)}`, ...paragraphs].join('\n\n'),
};
