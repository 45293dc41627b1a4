// V8 trades memory for speed more freely than a large folder allows. A flag set here reaches the command line and the
// app's workers alike.

/** Below this, garbage comes to a few hundred megabytes at most, and is not worth time to clear sooner. */
const MANY_NOTES = 25_000;

function setFlag(notes: number, flag: string): void {
  if (notes >= MANY_NOTES) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}

/** To be called before the notes are loaded, since V8 takes so many lasting objects as a reason to make more room. */
export function limitYoungHeap(notes: number): void {
  setFlag(notes, '--semi-space-growth-factor=1');
}

/** The heap would grow to four times what is in use. While notes are being loaded, there is no garbage to look for. */
export function limitWholeHeap(notes: number): void {
  limitYoungHeap(notes);
  setFlag(notes, '--heap-growing-percent=30');
}
