import { z } from 'zod';
import { localDateSchema } from '../dates.ts';
import { forgettingSchema } from '../forget.ts';
import {
  dismissalSchema,
  fragmentSchema,
  idSchema,
  MAX_REMARK_CHARS,
  morningSchema,
  resonanceFragmentSchema,
} from '../fragment.ts';
import { skippedSchema } from '../graph.ts';
import { noteLineSchema, openedPageSchema } from '../note-page.ts';
import { laneSchema } from '../resonance.ts';
import { settingsSchema } from '../settings.ts';
import { tidyIdSchema } from '../tidy.ts';
import { call, nothing } from './call.ts';

const byId = z.object({ id: idSchema });
const fragments = z.array(fragmentSchema);

const neverEntrySchema = z.object({
  id: idSchema,
  folder: z.string(),
  /** A note's path, or a subfolder's. */
  path: z.string(),
  scope: z.enum(['note', 'folder']),
});
export type NeverEntry = z.infer<typeof neverEntrySchema>;

const tasteReportSchema = z.object({
  lanes: z.array(z.object({ lane: laneSchema, judged: z.number(), promoted: z.number() })),
  /** How many verdicts the ranking learns from: those since the last reset. */
  learntFrom: z.number(),
});
export type TasteReport = z.infer<typeof tasteReportSchema>;

const foundFolderSchema = z.object({
  path: z.string(),
  name: z.string(),
  kind: z.enum(['obsidian', 'claude-projects', 'claude-memory', 'openclaw', 'basic-memory']),
});
export type FoundFolder = z.infer<typeof foundFolderSchema>;

const projectsSchema = z.object({
  /** Where Claude Code keeps them. */
  path: z.string(),
  projects: z.array(z.object({ folder: z.string(), name: z.string(), isRead: z.boolean() })),
});
export type Projects = z.infer<typeof projectsSchema>;

/** No note text: a verdict does not wait for the notes to be read, so one of them may just have been excluded. */
const judgedSchema = resonanceFragmentSchema.pick({ id: true, verdict: true, dismissedAs: true });

const undoInput = z.object({ id: idSchema.or(tidyIdSchema).optional() });
const undoneSchema = z.object({ message: z.string(), id: idSchema.nullable() });

export const reviewQueries = {
  /** A morning as it stands. Assembles nothing. */
  morning: call(z.object({ date: localDateSchema }), morningSchema),
  calendar: call(
    nothing,
    z.array(z.object({ date: localDateSchema, shown: z.number(), promoted: z.number() })),
  ),
  /** One fragment, whatever has become of it. Null if one of its notes is excluded, or its folder removed. */
  fragment: call(byId, fragmentSchema.nullable()),
  search: call(z.object({ query: z.string().max(500) }), fragments),
  /** Newest first. */
  promoted: call(z.object({ limit: z.int().positive() }), z.object({ fragments, total: z.number() })),
  /** With `writeNext`, the settings ask that the caller go on to write the first plan of `previewWrite`. */
  promote: call(
    byId.extend({ remark: z.string().max(MAX_REMARK_CHARS).optional() }),
    judgedSchema.extend({ writeNext: z.boolean() }),
  ),
  dismiss: call(byId.extend({ why: dismissalSchema.optional() }), judgedSchema),
  later: call(byId, nothing),
  /** `undo`, at once, if the step is a verdict or a "later"; otherwise null. */
  undoAnswer: call(undoInput, undoneSchema.nullable()),
  /** Never this note, or never the subfolder that it lies in. */
  never: call(z.object({ noteId: idSchema, scope: neverEntrySchema.shape.scope }), nothing),
  neverList: call(nothing, z.array(neverEntrySchema)),
  liftNever: call(byId, nothing),
  taste: call(nothing, tasteReportSchema),
  resetTaste: call(nothing, nothing),
  settings: call(nothing, settingsSchema),
  /** Replaces the given top-level keys of `settings.json`, and keeps the others. */
  changeSettings: call(z.record(z.string(), z.json()), settingsSchema),
  /** By its real path. Its history stays in the journal. */
  removeFolder: call(z.object({ path: z.string() }), nothing),
  /** Claude Code's projects, where all of them are chosen. */
  projects: call(nothing, z.array(projectsSchema)),
  /** Reads a project again that `removeFolder` left out. */
  includeProject: call(z.object({ path: z.string() }), nothing),
  /** The real paths of those that the user has joined. */
  joinedFolders: call(nothing, z.array(z.string())),
  joinFolder: call(z.object({ path: z.string(), isJoined: z.boolean() }), nothing),
  /** Vaults and agent memory in their usual places. Reads no note. */
  findFolders: call(nothing, z.array(foundFolderSchema)),
  dismissNotice: call(byId, nothing),
};

export const reviewJobs = {
  /** One episode, or with `fill` as many as a morning needs, up to `episodes`. */
  dream: call(
    z.object({
      trigger: z.enum(['idle', 'catch-up', 'asked']),
      fill: z.object({ episodes: z.int().positive() }).optional(),
      seed: z.int().optional(),
      /** First gives the sentence model this long to read what is new. */
      embedSeconds: z.number().optional(),
    }),
    z.object({ episodes: z.number(), resonances: z.array(resonanceFragmentSchema) }),
  ),
  /** Has the sentence model read what is new in the folders, for at most `seconds` if those are given. */
  embed: call(z.object({ seconds: z.number().optional() }), z.object({ notesLeft: z.number().nullable() })),
  /** Reads the folders again, so that exclusions, moves and new links reach the journal. */
  refresh: call(nothing, nothing),
  /** Assembles today's morning or fills its free places; `more` first adds a morning's worth of places. */
  openMorning: call(z.object({ more: z.boolean() }), morningSchema),
  /** Takes back the last verdict, write, "later" or "never"; with `id`, that fragment's or tidy item's last. */
  undo: call(undoInput, undoneSchema),
  /** Where to open a note. `urls` are for its own apps, best first. */
  noteAddress: call(
    z.object({ noteId: idSchema }),
    z.object({ file: z.string(), urls: z.array(z.string()) }),
  ),
  /** Notes to read in the window, one for each place. */
  readPages: call(z.object({ places: z.array(noteLineSchema).max(50) }), z.array(openedPageSchema)),
  skipped: call(z.object({ folder: z.string() }), z.array(skippedSchema)),
  exportJournal: call(z.object({ format: z.enum(['markdown', 'json']) }), z.string()),
  previewForget: call(nothing, forgettingSchema),
  /** Deletes everything derived from excluded notes, and every quote that the notes no longer hold. */
  forget: call(nothing, forgettingSchema),
};
