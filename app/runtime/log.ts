import { join } from 'node:path';
import electronLog from 'electron-log/node.js';
import type { Home } from '../actions/context.ts';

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
