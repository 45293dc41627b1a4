import type { Call, InputOf, OutputOf } from '../contract/calls/call.ts';
import type { Settings } from '../contract/settings.ts';
import type { Work } from '../contract/work.ts';
import type { Home } from '../home/data-folder.ts';
import type { Journal } from '../journal/sql.ts';

/** What every action is given. */
export interface Context {
  readonly home: Home;
  readonly journal: Journal;
  readonly settings: Settings;
  /** The real paths of the folders in view: those in the settings, or those that stand in for them. */
  readonly folders: readonly string[];
  readonly now: () => number;
}

/** An action for each call of a group. */
export type Actions<Group extends Record<string, Call>> = {
  readonly [Name in keyof Group]: (
    context: Context,
    input: InputOf<Group[Name]>,
    work: Work,
  ) => OutputOf<Group[Name]> | Promise<OutputOf<Group[Name]>>;
};
