import { LullError, messageOf } from '../contract/errors.ts';
import type { Reply } from '../contract/ipc.ts';
import type { Log } from './log.ts';

/** Answers a call from another process. Only a failure that nobody foresaw is worth a stack in the log. */
export async function toReply(log: Log, name: string, answer: () => unknown): Promise<Reply> {
  try {
    return { ok: true, value: await answer() };
  } catch (error) {
    if (!(error instanceof LullError)) log.error(`${name} failed.`, error);
    return { ok: false, message: messageOf(error) };
  }
}
