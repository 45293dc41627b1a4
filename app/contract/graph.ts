import { z } from 'zod';

export const dialectSchema = z.enum([
  'obsidian',
  'logseq',
  'dendron',
  'foam',
  'zettelkasten',
  'notion',
  'roam',
  'wiki',
  'site',
  'claude-memory',
  'openclaw',
  'basic-memory',
  'markdown',
]);
export type Dialect = z.infer<typeof dialectSchema>;

export function isAgentDialect(dialect: Dialect): boolean {
  return dialect === 'claude-memory' || dialect === 'openclaw' || dialect === 'basic-memory';
}

export interface Note {
  /** Relative to its folder, with `/`. */
  readonly path: string;
  readonly title: string;
  /** Every name that prose might call it by: the title, the file's name and aliases. */
  readonly names: readonly string[];
  /** `dated` and `index` are what the name or dialect says; hubs are found by their use. */
  readonly role: 'note' | 'dated' | 'index';
  /** When its text last changed. A sync that only touches the file does not move this. */
  readonly writtenMs: number;
  readonly contentHash: string;
  /** Where several folders are joined: a number that the notes of one share. */
  readonly folder?: number;
}

/** A link that the user wrote, between indexes into `Graph.notes`. Listed once for each direction. */
export interface Link {
  readonly from: number;
  readonly to: number;
}

export const skippedSchema = z.object({
  path: z.string(),
  reason: z.string(),
  /** `excluded` is the user's wish; `unavailable` may come back; `ignored` is not memory or is past a limit. */
  kind: z.enum(['excluded', 'unavailable', 'ignored']),
});
export type Skipped = z.infer<typeof skippedSchema>;

export interface Graph {
  readonly dialect: Dialect;
  /** Sorted by path. */
  readonly notes: readonly Note[];
  readonly links: readonly Link[];
  readonly skipped: readonly Skipped[];
}

/** Something a passage points at. `start` and `end` bound its words in `Passage.text`. */
export type Reference = { readonly start: number; readonly end: number } & (
  | { readonly kind: 'note'; readonly note: number }
  | { readonly kind: 'unwritten' | 'tag'; readonly name: string }
  | { readonly kind: 'source'; readonly url: string }
);

/** A paragraph, list item, heading, table row or property, in the words that a reader of the note sees. */
export interface Passage {
  readonly text: string;
  /** Where it starts in the file, from 1. */
  readonly line: number;
  readonly role: 'prose' | 'heading' | 'property';
  readonly references: readonly Reference[];
  /** When these words appeared, or null if they were there when the folder was first read. */
  readonly writtenMs: number | null;
}

/** A folder's graph with its text, which is fetched a note at a time so that a large folder fits in memory. */
export interface Corpus {
  readonly graph: Graph;
  /** Leaves out passages that point at an excluded note. */
  readonly passagesOf: (note: number) => readonly Passage[];
  /** A hash that changes with the note's words and names, and with where any of its links leads. */
  readonly versionOf: (note: number) => number;
}
