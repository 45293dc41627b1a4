import type { Dialect, Note } from '../../contract/graph.ts';
import type { Catalog } from '../links/catalog.ts';
import type { NoteNaming } from '../parse/parse-note.ts';
import type { Pointer, Syntax } from '../parse/parsed.ts';

export interface Description extends Pick<Note, 'title' | 'names' | 'role'> {
  /** What links may call the note beside its path, such as `alias:hive`. See `Catalog.keyed`. */
  readonly keys: readonly string[];
  /** See `Catalog.hasHeading`. */
  readonly headings?: string;
}

/** The note that a new link is to lead to. */
export interface Destination {
  readonly path: string;
  readonly title: string;
  /** No other file in the folder has its name. */
  readonly isUnique: boolean;
  /** Most links in the folder are wikilinks. */
  readonly prefersWikilinks: boolean;
}

/** All that sets one dialect apart. Each starts from the rules of plain Markdown. */
export interface Rules {
  readonly dialect: Dialect;
  /** The vault's settings that `describe` and `resolve` go by. When they change, notes are parsed again. */
  readonly settings?: string;
  readonly syntax: Syntax;
  /** Why a file is not memory in this dialect. */
  readonly ignores?: (path: string) => string | undefined;
  readonly describe: (path: string, note: NoteNaming) => Description;
  /** The notes that a pointer leads to from the folder of `from`: one or none, unless it names a whole level. */
  readonly resolve: (pointer: Pointer, from: string, catalog: Catalog) => readonly string[];
  /** Whether a web address may lead to a note. */
  readonly mayBeNote?: (url: string) => boolean;
  /** Ways to write a link that the dialect's own app follows, best first. */
  readonly spell: (to: Destination, from: string) => readonly string[];
  /** The line that holds a new link. `remark` is escaped, and may be empty. */
  readonly line: (link: string, remark: string) => string;
  /** The path for a new note of a given name, which was drawn from the note at `source`. */
  readonly place: (name: string, source: string) => string;
  /** A new note's text. The paragraphs are escaped. */
  readonly layOut: (title: string, paragraphs: readonly string[]) => string;
  /** Why nothing may be added to a note. */
  readonly protects?: (path: string) => string | undefined;
}
