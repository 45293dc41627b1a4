import { z } from 'zod';
import { modelSettings } from './model-settings.ts';
import { onsetSettingsSchema } from './onset-settings.ts';

const texts = z.array(z.string().trim().min(1)).default([]);

/** Strict, because a misspelt `exclude` that was passed over would show what the user meant to hide. */
export const settingsSchema = z.strictObject({
  notes: texts,
  /** Globs, relative to each folder. */
  exclude: texts,
  excludeTags: texts,
  pollSeconds: z.number().min(1).max(86_400).default(60),
  idleSeconds: z.number().min(1).default(900),
  cooldownMinutes: z.number().min(0).default(30),
  dailyCap: z.int().min(0).default(8),
  morningSize: z.int().min(1).max(50).default(5),
  notify: z.boolean().default(true),
  linkOnPromote: z.boolean().default(false),
  /** Where a copy of the dream-log is kept, beside the one in the data folder. */
  dreamLogFolder: z.string().min(1).nullable().default(null),
  ...modelSettings,
  onset: onsetSettingsSchema.prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;
