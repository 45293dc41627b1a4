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

export const modelSettings = {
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
