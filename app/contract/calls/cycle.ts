import { z } from 'zod';
import { cycleReportSchema, openingSchema } from '../cycle.ts';
import { localDateSchema } from '../dates.ts';
import { idSchema } from '../fragment.ts';
import { call } from './call.ts';

export const cycleQueries = {
  /** A cycle as far as it has come; without `id`, the latest. Null if there has been none. */
  cycle: call(z.object({ id: idSchema.optional() }), cycleReportSchema.nullable()),
  /** The sentences that open a morning, once it is assembled. */
  opening: call(z.object({ date: localDateSchema }), openingSchema.nullable()),
};
