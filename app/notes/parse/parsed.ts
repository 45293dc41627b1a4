import type { Passage } from '../../contract/graph.ts';

/**
 * Something pointed at, as it is written: `[[name]]`, `[label](path)`, `((block))`, `#tag`, a web address,
 * `[@citation]`, or a file that is only named. The last two are nothing unless they lead to a note.
 */
export interface Pointer {
  readonly kind: 'name' | 'path' | 'block' | 'tag' | 'url' | 'citation' | 'file';
  readonly target: string;
}

/** The same for equal pointers. Most are names, which so need no new string. */
export function keyOf({ kind, target }: Pointer): string {
  return kind === 'name' ? target : `\0${kind}${target}`;
}

export interface PointerSpan extends Pointer {
  readonly start: number;
  readonly end: number;
}

/** What a reader sees, with the stretches that point somewhere. */
export interface Words {
  readonly text: string;
  readonly spans: readonly PointerSpan[];
}

/** A passage whose pointers are not yet resolved, so that it does not depend on any other note. */
export interface ParsedPassage extends Words, Pick<Passage, 'line' | 'role'> {
  /** The passages that follow with a greater depth are nested under this one. 0 if missing. */
  readonly depth?: number;
}

/** From the frontmatter or a `key:: value` line. */
export interface Property {
  /** In lower case. */
  readonly key: string;
  readonly values: readonly string[];
  /** Its values were written as the items of a list, so a comma in one is part of it. */
  readonly isList?: boolean;
  /** The key that it is nested under. */
  readonly parent?: string;
  readonly line: number;
}

/** Where dialects differ in how a note is written. It is sent to other threads, so it holds no function. */
export interface Syntax {
  /** `[[label|target]]` rather than `[[target|label]]`. */
  readonly labelFirst?: boolean;
  /** `@name` links to the note that has this before `name`. */
  readonly mentionPrefix?: string;
  /** What opens a passage without being one of its words, such as a task's state. */
  readonly marker?: RegExp;
  /** `[label](Page name)` is a link, though its target has spaces and no extension. */
  readonly hasSpacedPages?: boolean;
  /** `#a.b` is one tag. */
  readonly dottedTags?: boolean;
  /** `Name: value` lines under the title are properties. */
  readonly fieldsUnderTitle?: boolean;
  /** A file's bare name leads to it, even in backticks, as agents write it. */
  readonly linksByFileName?: boolean;
  /** The outline of Logseq and Roam, where a tag is a page's name and a quoted property holds no links. */
  readonly hasBlocks?: boolean;
}
