import { z } from 'zod';

export const onsetSettingsSchema = z.strictObject({
  enabled: z.boolean().default(true),
});
