import { z } from 'zod';
import { answerJobs, answerQueries } from './calls/answers.ts';
import type { InputOf, OutputOf } from './calls/call.ts';
import { checkJobs, checkQueries } from './calls/checks.ts';
import { modelJobs, modelQueries, modelShellCalls, sleepQueries } from './calls/model.ts';
import { promotionJobs, promotionQueries } from './calls/promotions.ts';
import { reviewJobs, reviewQueries } from './calls/review.ts';
import { desktopCalls } from './calls/shell.ts';
import { tidyJobs, tidyQueries } from './calls/tidy.ts';

/** Quick calls on the journal and the settings, answered in the caller's process. */
export const queries = {
  ...reviewQueries,
  ...answerQueries,
  ...promotionQueries,
  ...tidyQueries,
  ...checkQueries,
  ...modelQueries,
  ...sleepQueries,
};
/** Calls that read notes or run a model. The app gives each a worker process. */
export const jobs = {
  ...reviewJobs,
  ...answerJobs,
  ...promotionJobs,
  ...tidyJobs,
  ...checkJobs,
  ...modelJobs,
};
/** Calls that need Electron. */
const shellCalls = { ...desktopCalls, ...modelShellCalls };

/** Everything that the window may ask. */
export const calls = { ...queries, ...jobs, ...shellCalls };

export type QueryName = keyof typeof queries;
export type JobName = keyof typeof jobs;
export type CallName = keyof typeof calls;
export type Input<Name extends CallName> = InputOf<(typeof calls)[Name]>;
export type Output<Name extends CallName> = OutputOf<(typeof calls)[Name]>;

export const pageSchema = z.enum(['morning', 'settings', 'status', 'sleep-on']);
export type Page = z.infer<typeof pageSchema>;

/** Everything that the window may be told. */
export const windowEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('status-changed') }),
  /** The journal or the settings have changed, perhaps by one of the window's own jobs. */
  z.object({ type: z.literal('journal-changed') }),
  z.object({ type: z.literal('show'), page: pageSchema }),
]);
export type WindowEvent = z.infer<typeof windowEventSchema>;

/** A failure travels as a value, since Electron rewrites the message of a thrown one. */
export const replySchema = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), value: z.unknown().optional() }),
  z.object({ ok: z.literal(false), message: z.string() }),
]);
export type Reply = z.infer<typeof replySchema>;

/** What the preload script exposes as `window.lull`. The page's address ends in `#` and its first `Page`. */
export interface PreloadApi {
  readonly call: (name: CallName, input: unknown) => Promise<unknown>;
  readonly subscribe: (listener: (event: unknown) => void) => () => void;
}
