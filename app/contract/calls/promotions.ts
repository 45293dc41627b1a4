import { z } from 'zod';
import { localDateSchema } from '../dates.ts';
import { fragmentSchema, idSchema, noteRefSchema } from '../fragment.ts';
import { MAX_TITLE_CHARS, planSchema, waySchema } from '../note-edit.ts';
import { call, nothing } from './call.ts';

/** More previews than this cannot be read before saying yes. */
export const MOST_TOGETHER = 200;

const byId = z.object({ id: idSchema });
const byLimit = z.object({ limit: z.int().positive() });
/** Without a way, a pair is written as a link at the end of a note, and an idea as a new note. `title` names a new note. */
const writing = byId.extend({ way: waySchema.optional(), title: z.string().max(MAX_TITLE_CHARS).optional() });
const plannedSchema = byId.extend({ plan: planSchema });

export const promotionQueries = {
  /** One of the user's own earlier thoughts, on one morning a week. */
  recall: call(
    z.object({ date: localDateSchema }),
    z.object({ fragment: fragmentSchema, writtenMs: z.number() }).nullable(),
  ),
};

export const promotionJobs = {
  /** `linkableIds` are the card's notes that lack a link to another of them. */
  waysToWrite: call(
    byId,
    z.object({ hasDailyNotes: z.boolean(), linkableIds: z.array(idSchema), isLinked: z.boolean() }),
  ),
  /** The plans to choose from: for a link, one for each note that can take it. `into` picks the file. */
  previewWrite: call(writing.extend({ into: z.string().optional() }), z.array(planSchema)),
  /** Carries out a plan, unless one of its files has changed since the preview. */
  write: call(writing.extend({ plan: planSchema }), fragmentSchema),
  /** Those that are neither written nor linked by hand, newest first. */
  unwrittenPromotions: call(byLimit, z.object({ ids: z.array(idSchema), total: z.number() })),
  previewTogether: call(
    z.object({ ids: z.array(idSchema).max(MOST_TOGETHER), way: waySchema }),
    z.array(z.union([plannedSchema, byId.extend({ refusal: z.string() })])),
  ),
  /** Carries out all of the plans, in the order of their preview, or none. */
  writeTogether: call(
    z.object({ plans: z.array(plannedSchema).max(MOST_TOGETHER), way: waySchema }),
    nothing,
  ),
  /** For each folder, the user's links round the latest promotions, as pairs of paths. */
  surroundings: call(
    byLimit,
    z.array(
      z.object({
        folder: z.string(),
        notes: z.array(noteRefSchema.omit({ id: true })),
        links: z.array(z.tuple([z.string(), z.string()])),
      }),
    ),
  ),
};
