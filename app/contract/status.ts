import { z } from 'zod';
import { dialectSchema } from './graph.ts';
import { idSchema } from './fragment.ts';
import { progressSchema } from './work.ts';

const folderStatusSchema = z.object({
  path: z.string(),
  /** Why it could not be read last time. */
  problem: z.string().nullable(),
  /** Null until it has been read once. */
  lastRead: z
    .object({
      atMs: z.number(),
      dialect: dialectSchema,
      notes: z.number(),
      links: z.number(),
      skipped: z.number(),
    })
    .nullable(),
});
export type FolderStatus = z.infer<typeof folderStatusSchema>;

export const runSchema = z.object({
  /** `dream`, `catch-up`, or the name of a step of sleep. */
  name: z.string(),
  atMs: z.number(),
  outcome: z.enum(['done', 'skipped', 'stopped', 'failed']),
  /** Never note text. */
  reason: z.string().nullable(),
});
export type Run = z.infer<typeof runSchema>;

/** Something that the user must be told once, such as that the journal was restored. */
export const noticeSchema = z.object({ id: idSchema, atMs: z.number(), message: z.string() });
export type Notice = z.infer<typeof noticeSchema>;

export const idleSourceStatusSchema = z.object({
  name: z.string(),
  inUse: z.boolean(),
  health: z.enum(['working', 'unproven', 'stuck', 'unavailable', 'standby']),
  detail: z.string(),
});
export type IdleSourceStatus = z.infer<typeof idleSourceStatusSchema>;

const powerSchema = z.enum(['mains', 'battery', 'unknown']);
export type Power = z.infer<typeof powerSchema>;

export const statusSchema = z.object({
  state: z.enum(['resting', 'dreaming', 'unread', 'trouble']),
  /** Why it is not dreaming, or what it is doing. */
  reason: z.string(),
  /** What comes next. */
  next: z.string(),
  /** `untilMs` is null for a pause that lasts until the user resumes. */
  pause: z.object({ untilMs: z.number().nullable() }).nullable(),
  unread: z.number(),
  progress: progressSchema.nullable(),
  /** What is wrong with `settings.json`, if anything. */
  settingsProblem: z.string().nullable(),
  dataFolder: z.string(),
  idleSources: z.array(idleSourceStatusSchema),
  power: powerSchema,
  folders: z.array(folderStatusSchema),
  /** Newest first. */
  runs: z.array(runSchema),
  notices: z.array(noticeSchema),
  /** A sentence for each exclusion that matches no note. */
  unmatchedExclusions: z.array(z.string()),
});
export type Status = z.infer<typeof statusSchema>;
