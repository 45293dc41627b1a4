import type { Call, InputOf, OutputOf } from '../contract/calls/call.ts';
import type { Settings } from '../contract/settings.ts';
import type { Work } from '../contract/work.ts';
import type { Home } from '../home/data-folder.ts';
import type { Journal } from '../journal/sql.ts';
import type { Reading } from '../notes/read-folder.ts';

/** A folder's latest reading, which is closed. */
export interface LastRead {
  readonly id: number;
  readonly root: string;
  readonly reading: Reading;
  /** It serves for as long as `conditionsOf` gives this. */
  readonly conditions: string;
}

/** What every action is given. */
export interface Context {
  readonly home: Home;
  readonly journal: Journal;
  readonly settings: Settings;
  /** The real paths of the folders in view: those in the settings, or those that stand in for them. */
  readonly folders: readonly string[];
  readonly now: () => number;
  /** Given by a process that serves the window, and kept from job to job, by the folders' paths. */
  readonly lastReads?: Map<string, LastRead>;
}

/** An action for each call of a group. */
export type Actions<Group extends Record<string, Call>> = {
  readonly [Name in keyof Group]: (
    context: Context,
    input: InputOf<Group[Name]>,
    work: Work,
  ) => OutputOf<Group[Name]> | Promise<OutputOf<Group[Name]>>;
};
