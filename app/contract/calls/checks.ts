import { z } from 'zod';
import { checkSchema, idSchema } from '../fragment.ts';
import { tidyIdSchema } from '../tidy.ts';
import { call } from './call.ts';

const previewSchema = z.object({
  prompt: z.string(),
  /** The program and its arguments. Null if the user has set none. */
  command: z.array(z.string()).nullable(),
  seconds: z.number(),
  /** How many more may run today. */
  left: z.number(),
});
export type CheckPreview = z.infer<typeof previewSchema>;

export const checkQueries = {
  /** A fragment carries its own. */
  itemCheck: call(z.object({ id: tidyIdSchema }), checkSchema.nullable()),
};

export const checkJobs = {
  /** A fragment or a tidy item as a prompt for the user's own agent, and the command that it would be sent to. */
  previewCheck: call(z.object({ id: idSchema.or(tidyIdSchema) }), previewSchema),
  /** Runs the command, unless it or the prompt is no longer the one that was shown. */
  runCheck: call(
    previewSchema.pick({ prompt: true, command: true }).extend({ id: idSchema.or(tidyIdSchema) }),
    checkSchema,
  ),
};
