import { join } from 'node:path';
import electronLog from 'electron-log/node.js';
import { LullError, messageOf } from '../contract/errors.ts';
import type { Reply } from '../contract/ipc.ts';
import type { Home } from '../home/data-folder.ts';

/** Lines for troubleshooting. They never hold note text. */
export interface Log {
  readonly info: (message: string) => void;
  readonly error: (message: string, error?: unknown) => void;
}

const ROTATE_AT_BYTES = 1024 * 1024;

export function createLog(home: Home): Log {
  const logger = electronLog.create({ logId: home.root });
  logger.transports.console.level = false;
  logger.transports.file.resolvePathFn = () => join(home.logsFolder, 'lull.log');
  logger.transports.file.maxSize = ROTATE_AT_BYTES;
  logger.transports.file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };
  return {
    info: (message) => logger.info(message),
    // The stack alone: an error's other fields can hold the text that was being parsed.
    error: (message, error) => logger.error(message, error instanceof Error ? error.stack : ''),
  };
}

/** Answers a call from another process. Only a failure that nobody foresaw is worth a stack in the log. */
export async function toReply(log: Log, name: string, answer: () => unknown): Promise<Reply> {
  try {
    return { ok: true, value: await answer() };
  } catch (error) {
    if (!(error instanceof LullError)) log.error(`${name} failed.`, error);
    return { ok: false, message: messageOf(error) };
  }
}
