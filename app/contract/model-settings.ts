import { z } from 'zod';

export const modelSettings = {
  /** Whether a pair that the model culls is kept out of the morning. */
  modelMayCull: z.boolean().default(false),
};
