import { setImmediate } from 'node:timers/promises';
import type { Work } from '../../contract/work.ts';

/** Short enough for a stop to feel instant, long enough for saving after each slice to cost little. */
const SLICE_MS = 200;

interface Pace {
  readonly isDue: () => boolean;
  /** Reports progress and lets the event loop turn. Throws if the work has been stopped. */
  readonly rest: (done: number, total: number) => Promise<void>;
}

/** Cuts synchronous work into slices. */
export function pace(work: Work, label: string): Pace {
  let dueMs = performance.now() + SLICE_MS;
  return {
    isDue: () => performance.now() >= dueMs,
    async rest(done, total) {
      work.report({ label, done, total });
      await setImmediate();
      work.signal.throwIfAborted();
      dueMs = performance.now() + SLICE_MS;
    },
  };
}
