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
