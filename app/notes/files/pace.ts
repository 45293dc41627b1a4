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

/** Below this, garbage comes to a few hundred megabytes at most, and is not worth time to clear sooner. */
const MANY_NOTES = 25_000;

/**
 * V8 lets its heap grow to four times what is in use, which for a large folder is a gigabyte. A flag set
 * here reaches the command line and the app's workers alike.
 */
export function fitHeapTo(notes: number): void {
  if (notes < MANY_NOTES) return;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--heap-growing-percent=30');
  setFlagsFromString('--semi-space-growth-factor=1');
}
