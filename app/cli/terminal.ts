import { buffer } from 'node:stream/consumers';
import { styleText } from 'node:util';
import { SingleBar } from 'cli-progress';
import { LullError } from '../contract/errors.ts';
import type { Work } from '../contract/work.ts';
import { decode } from '../notes/files/note-file.ts';

/** Work shorter than this is over before a bar could be read. */
const BAR_DELAY_MS = 400;

/** Text from a note or a model, without the control characters that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

export const bold = (text: string): string => styleText('bold', plain(text));
export const dim = (text: string): string => styleText('dim', plain(text));

export async function readStdin(): Promise<string> {
  const text = decode(await buffer(process.stdin));
  if (text === null) throw new LullError('What came from stdin is not text.');
  return text.replace(/^\ufeff/, '');
}

export function warn(message: string): void {
  console.error(`lull: ${plain(message)}`);
}

/** Shows progress on a terminal, and stops at Ctrl-C. A second Ctrl-C ends the process at once. */
export function watchFromTerminal(): Work & { readonly finish: () => void } {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.once('SIGINT', abort).once('SIGTERM', abort);
  const bar = new SingleBar({
    format: '{label} {bar} {value}/{total}',
    clearOnComplete: true,
    linewrap: true,
  });
  const showFromMs = performance.now() + BAR_DELAY_MS;
  return {
    signal: stop.signal,
    report: ({ label, done, total }) => {
      if (performance.now() < showFromMs) return;
      if (!bar.isActive) bar.start(total, done, { label });
      bar.setTotal(total);
      bar.update(done, { label });
    },
    finish: () => {
      bar.stop();
      process.off('SIGINT', abort).off('SIGTERM', abort);
    },
  };
}
