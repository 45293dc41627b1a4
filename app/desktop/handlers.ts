import type { Call, InputOf, OutputOf } from '../contract/calls/call.ts';

/** A handler for each call of a group. Its input has been parsed. */
export type Handlers<Group extends Record<string, Call>> = {
  readonly [Name in keyof Group]: (
    input: InputOf<Group[Name]>,
  ) => OutputOf<Group[Name]> | Promise<OutputOf<Group[Name]>>;
};
