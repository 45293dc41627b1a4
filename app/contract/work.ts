import { z } from 'zod';

export const progressSchema = z.object({
  /** What is being done, such as "Reading notes". Never note text. */
  label: z.string(),
  done: z.number(),
  total: z.number(),
});
export type Progress = z.infer<typeof progressSchema>;

/** How long work is stopped and watched. Progress also tells the watchdog that the worker is alive. */
export interface Work {
  readonly signal: AbortSignal;
  readonly report: (progress: Progress) => void;
  /** Nobody waits for it, so it should leave part of the machine free. */
  readonly isBackground?: boolean;
}

export const unwatched: Work = { signal: new AbortController().signal, report: () => undefined };
