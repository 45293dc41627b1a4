import type { Replacement } from '../../contract/note-edit.ts';
import type { TidyChange } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';

export interface Place {
  readonly folder: OpenFolder;
  readonly path: string;
}

/** A passage, or a sentence of one, in a reader's words. `line` is the passage's. */
export interface Statement extends Place {
  readonly line: number;
  readonly text: string;
}

/** changes.ts and archive.ts make these. */
export interface Change extends Place, Replacement, Omit<TidyChange, keyof Place | keyof Replacement> {
  /** Of the file that it was drafted from. Null if there was none. */
  readonly beforeHash: string | null;
  /** What `path` starts from, for a file outside the folder. */
  readonly outsideRoot?: string;
}

export interface Choice {
  /** For `--choice`. */
  readonly name: string;
  readonly label: string;
  readonly changes: readonly Change[];
  /** What the user may edit, and the changes for their version. */
  readonly text?: string;
  readonly redraft?: (text: string) => readonly Change[] | null;
}

/** What may be a tidy item. A folder can have tens of thousands, so only those that are wanted are confirmed. */
export interface Candidate {
  readonly folder: OpenFolder;
  /** The notes that make it the item that it is, in any order. */
  readonly subjects: readonly Place[];
  /** Orders the items of one type, highest first. */
  readonly score: number;
  /** Does the costly part, such as drafting the edit. Null if there is no item after all. */
  readonly confirm: () => Finding | null;
}

export interface Finding {
  readonly notes: readonly Place[];
  readonly why: string;
  /** The text that it rests on. A dismissal lasts while the same subjects, under any names, give the same text. */
  readonly grounds: string;
  /** What the user is shown to judge it by. Each gets the date on which it was written. */
  readonly evidence?: readonly Statement[];
  readonly choices: readonly Choice[];
}

/** Whether a candidate with these subjects may be one of those that were asked for. */
export type IsWanted = (candidate: Pick<Candidate, 'folder' | 'subjects'>) => boolean;

/** Finds every candidate of one type, in the notes as they were just read. Given `isWanted`, it may leave out the rest, and any score will do. */
export type Finder = (
  folders: readonly OpenFolder[],
  work: Work,
  context: Context,
  isWanted?: IsWanted,
) => Candidate[] | Promise<Candidate[]>;
