import type { Replacement } from '../../contract/note-edit.ts';
import type { TidyChange } from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import type { OpenFolder } from '../read/open-folder.ts';

export interface Place {
  readonly folder: OpenFolder;
  readonly path: string;
}

export type Change = Place & Replacement & Omit<TidyChange, 'folder'>;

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
  readonly choices: readonly { readonly name: string; readonly changes: readonly Change[] }[];
}

/** Finds every candidate of one type, in the notes as they were just read. */
export type Finder = (folders: readonly OpenFolder[], work: Work) => Candidate[] | Promise<Candidate[]>;
