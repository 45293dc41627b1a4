import { z } from 'zod';

const text = z.string().trim().min(1);

const serverUrlSchema = z
  .url({ protocol: /^https?$/, abort: true, error: 'expected an address such as http://127.0.0.1:11434/v1' })
  .refine((address) => {
    const url = new URL(address);
    return url.username + url.password + url.search === '';
  }, 'must hold no key, password or query; a key belongs in the keychain or in LULL_MODEL_KEY');

const serverModelSchema = z.strictObject({
  url: serverUrlSchema,
  name: text,
  embeddingName: text.optional(),
});
export type ServerModel = z.infer<typeof serverModelSchema>;

/** GGUF files for the built-in runtime. */
const fileModelSchema = z.strictObject({ file: text, embeddingFile: text.optional() });
export type FileModel = z.infer<typeof fileModelSchema>;

const modelSettings = {
  model: z
    .union([serverModelSchema, fileModelSchema], {
      error:
        'expected { "url": "http://…", "name": "…" } or { "file": "….gguf" }; a key belongs in the keychain or in LULL_MODEL_KEY',
    })
    .nullable()
    .default(null),
  dailyTokens: z.int().min(1).default(100_000),
  dailySeconds: z.number().min(1).default(1800),
  /** How long a model may take to begin a reply, and a server to go on with one. */
  modelTimeoutSeconds: z.number().min(1).max(3600).default(120),
  /** Whether a pair that the model culls is kept out of the morning. */
  modelMayCull: z.boolean().default(false),
  /** Folders of Claude Code transcripts, which light sleep reads beside the notes. */
  conversations: z.array(text).default([]),
};

/** At or above this score a glimpse is kept. It is also the confidence that a kept glimpse starts with. */
export const KEEP_SCORE = 0.15;

/** OpenAI-compatible servers refuse anything hotter. */
const temperature = z.number().min(0).max(2);

export const onsetSettingsSchema = z.strictObject({
  /** Off, because `npm run bench:onset` has not shown that it helps. */
  enabled: z.boolean().default(false),
  /** Seconds of inference at standard depth. */
  maxSeconds: z.number().min(1).max(3600).default(60),
  /** Rounds of four completions at standard depth. */
  rounds: z.int().min(1).max(10).default(3),
  temperatureRange: z
    .tuple([temperature, temperature])
    .refine(([first, last]) => first <= last, 'The first temperature must not be above the last')
    .default([1, 1.5]),
  /** A glimpse that scores less is discarded at once. */
  confidenceFloor: z.number().min(0).max(1).default(0.1),
  /** Whether a second call rates each glimpse. */
  observer: z.boolean().default(true),
  /** Whether the cycle ends with sentences that open the morning. */
  return: z.boolean().default(true),
  /** Onset's share of the cycle's tokens and seconds. */
  budgetFraction: z.number().min(0).max(0.5).default(0.15),
});
export type OnsetSettings = z.infer<typeof onsetSettingsSchema>;

const texts = z.array(text).default([]);

/** Strict, because a misspelt `exclude` that was passed over would show what the user meant to hide. */
export const settingsSchema = z.strictObject({
  notes: texts,
  /** Globs, relative to each folder. */
  exclude: texts,
  excludeTags: texts,
  /** Claude Code's projects to leave out when all are chosen, by name or by the path of their memory. */
  excludeProjects: texts,
  /** Folders whose notes may meet each other's, and Claude Code's memories, on a card. */
  joinFolders: texts,
  pollSeconds: z.number().min(1).max(86_400).default(60),
  idleSeconds: z.number().min(1).default(900),
  cooldownMinutes: z.number().min(0).default(30),
  dailyCap: z.int().min(0).default(8),
  morningSize: z.int().min(1).max(50).default(5),
  notify: z.boolean().default(true),
  linkOnPromote: z.boolean().default(false),
  /** Where a copy of the dream-log is kept, beside the one in the data folder. */
  dreamLogFolder: z.string().min(1).nullable().default(null),
  /** The user's own agent, which an outside check sends a card to. */
  checkCommand: text.nullable().default(null),
  checkSeconds: z.int().min(1).max(3600).default(300),
  dailyChecks: z.int().min(0).default(10),
  ...modelSettings,
  onset: onsetSettingsSchema.prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;
