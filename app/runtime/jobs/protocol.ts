import { z } from 'zod';
import { jobs, replySchema, type JobName } from '../../contract/ipc.ts';
import { progressSchema } from '../../contract/work.ts';

const jobNameSchema = z.enum(Object.keys(jobs) as JobName[]);

/** A worker is sent a `run`, perhaps a `key` for the model server before it, and perhaps a `stop` after. */
export const toWorkerSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('run'),
    name: jobNameSchema,
    input: z.unknown().optional(),
    isBackground: z.boolean(),
    /** Stands in for the folders in the settings. */
    folders: z.array(z.string()).readonly().optional(),
  }),
  z.object({ type: z.literal('key'), key: z.string() }),
  z.object({ type: z.literal('stop'), reason: z.string() }),
]);
export type ToWorker = z.infer<typeof toWorkerSchema>;

/** It sends progress, and then one `reply`. */
export const fromWorkerSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), progress: progressSchema }),
  z.object({ type: z.literal('reply'), reply: replySchema }),
]);
export type FromWorker = z.infer<typeof fromWorkerSchema>;

/** A process that runs a job: a utility process in the app, and a child process under `lull watch`. */
export interface Worker {
  readonly send: (message: ToWorker) => void;
  readonly onMessage: (listener: (message: unknown) => void) => void;
  readonly onExit: (listener: () => void) => void;
  /** At once, also when the process is blocked or stopped. */
  readonly kill: () => void;
  /** Given for a worker that may run another job after this one. Drops the listeners, and hands it back. */
  readonly release?: () => void;
}

export type LaunchWorker = (name: JobName, isBackground: boolean) => Worker;
