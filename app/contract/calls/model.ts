import { z } from 'zod';
import { cycleReportSchema, openingSchema } from '../cycle.ts';
import { localDateSchema } from '../dates.ts';
import { fragmentSchema, idSchema } from '../fragment.ts';
import { costSchema } from '../model.ts';
import { narrativeSchema, stepReportSchema } from '../sleep.ts';
import { call, nothing } from './call.ts';

const byDay = z.object({ day: localDateSchema });

export const sentenceModelKindSchema = z.enum(['english', 'multilingual']);
export type SentenceModelKind = z.infer<typeof sentenceModelKindSchema>;

const sentenceModelOfferSchema = z.object({
  kind: sentenceModelKindSchema,
  aboutBytes: z.number(),
  /** For the multilingual model, the folders that need it. */
  folders: z.array(z.string()),
});
export type SentenceModelOffer = z.infer<typeof sentenceModelOfferSchema>;

const sentenceModelStatusSchema = z.object({
  installed: z.array(z.object({ kind: sentenceModelKindSchema, name: z.string() })),
  /** The one that the notes lack, if any. */
  offer: sentenceModelOfferSchema.nullable(),
});
export type SentenceModelStatus = z.infer<typeof sentenceModelStatusSchema>;

const modelStatusSchema = z.object({
  name: z.string().nullable(),
  spentToday: costSchema,
  /** The hosts that notes may be sent to. */
  consents: z.array(z.string()),
  /** The model's host, if the settings alone show that it needs consent and has none. */
  hostLackingConsent: z.string().nullable(),
  /** What one click would download. */
  offer: z.object({ names: z.array(z.string()), aboutBytes: z.number(), bytesHere: z.number() }),
  sentenceModels: sentenceModelStatusSchema,
});
export type ModelStatus = z.infer<typeof modelStatusSchema>;

const foundServerSchema = z.object({ kind: z.string(), url: z.string(), names: z.array(z.string()) });
export type FoundServer = z.infer<typeof foundServerSchema>;

const sleepReportSchema = z.object({
  steps: z.array(stepReportSchema),
  /** The day that was dreamt, or null if nothing has been written. */
  day: localDateSchema.nullable(),
  /** That day's dream, also if an earlier run wrote it. */
  narrative: z.string().nullable(),
  /** The glimpses and hypotheses of this run. */
  fragments: z.array(fragmentSchema),
  /** The pairs that got a second opinion in this run. */
  opinions: z.array(fragmentSchema),
  ...costSchema.shape,
});
export type SleepReport = z.infer<typeof sleepReportSchema>;

export const modelQueries = {
  modelStatus: call(nothing, modelStatusSchema),
  setConsent: call(z.object({ host: z.string().min(1), given: z.boolean() }), nothing),
};

export const sleepQueries = {
  /** A cycle as far as it has come; without `id`, the latest. Null if there has been none. */
  cycle: call(z.object({ id: idSchema.optional() }), cycleReportSchema.nullable()),
  /** The sentences that open a morning, once it is assembled. */
  opening: call(z.object({ date: localDateSchema }), openingSchema.nullable()),
  /** The days that have a narrative, newest first. */
  diaryDays: call(nothing, z.array(localDateSchema)),
  diary: call(byDay, narrativeSchema.nullable()),
  /** The day whose dream belongs to a morning: the one dreamt on its date, or else the day before's. */
  dreamOfMorning: call(z.object({ date: localDateSchema }), localDateSchema.nullable()),
  deleteNarrative: call(byDay, nothing),
};

export const modelJobs = {
  sleep: call(
    z.object({ trigger: z.enum(['idle', 'asked']), today: z.boolean().optional() }),
    sleepReportSchema,
  ),
  /** Fetches what is missing of the default model and puts it in the settings. Any sentence model on offer follows. */
  downloadModels: call(nothing, nothing),
  downloadSentenceModel: call(z.object({ kind: sentenceModelKindSchema }), nothing),
  /** Has each installed sentence model read a word, and gives their names. */
  checkSentenceModels: call(nothing, z.array(z.string())),
  /** Looks on this computer only. */
  findServers: call(nothing, z.array(foundServerSchema)),
  /** Has the model say a word, without any note. It is not asked while a host lacks consent. */
  checkModel: call(nothing, z.object({ hostLackingConsent: z.string().nullable() })),
  /** Loads the built-in runtime without a model, for a bug report. `failure` is fit to go into one. */
  tryModelRuntime: call(
    nothing,
    z.union([
      z.object({ backend: z.enum(['cpu', 'metal', 'cuda', 'vulkan']) }),
      z.object({ failure: z.string() }),
    ]),
  ),
};

export const modelShellCalls = {
  /** The system's dialog. Null if the user cancels. */
  chooseModelFile: call(z.object({ title: z.string() }), z.string().nullable()),
  /** Where the key for the server in the settings is kept. The key itself never comes back. */
  modelKeySource: call(nothing, z.enum(['keychain', 'environment']).nullable()),
  setModelKey: call(z.object({ key: z.string().trim().min(1).nullable() }), nothing),
};
