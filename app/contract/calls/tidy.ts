import { z } from 'zod';
import { shownItemSchema, tidyIdSchema, tidyItemSchema, tidyTypeSchema } from '../tidy.ts';
import { call, nothing } from './call.ts';

const chosenSchema = z.object({
  ids: z.array(tidyIdSchema).min(1),
  choice: z.string().optional(),
  /** In place of the choice's own. */
  text: z.string().optional(),
});

export const tidyQueries = {
  dismissItem: call(shownItemSchema.pick({ id: true, key: true }), nothing),
  /** Has one of the morning's repairs return at the next, or takes that back. */
  putOffItem: call(z.object({ id: tidyIdSchema, isLater: z.boolean() }), nothing),
};

export const tidyJobs = {
  /** The best `limit` open items of each type. */
  tidy: call(
    z.object({ limit: z.int().positive() }),
    z.array(z.object({ type: tidyTypeSchema, items: z.array(shownItemSchema), hasMore: z.boolean() })),
  ),
  /** Those of a morning's `repairIds` that still stand. */
  repairs: call(z.object({ ids: z.array(tidyIdSchema) }), z.array(shownItemSchema)),
  /** Makes the items' edits as one, unless one of them no longer stands. Each comes back with the choice made. */
  applyItems: call(chosenSchema, z.array(tidyItemSchema)),
  /** What `applyItems` would do. */
  previewItems: call(chosenSchema, z.array(tidyItemSchema)),
};
