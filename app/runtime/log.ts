import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import electronLog from 'electron-log/node.js';
import { LullError, messageOf } from '../contract/errors.ts';
import type { Reply } from '../contract/ipc.ts';
import type { Home } from '../home/data-folder.ts';
import { outlineOf, ownFrames } from './report/known-words.ts';

/** Lines for troubleshooting. They never hold note text. */
export interface Log {
  readonly info: (message: string) => void;
  readonly error: (message: string, error?: unknown) => void;
}

const LOG_BYTES = 1024 * 1024;
const OUTLINES_BYTES = 16 * 1024;

/** A full file is renamed to `NAME.old.log`. */
function fileLogger(home: Home, name: string, maxBytes: number): ReturnType<typeof electronLog.create> {
  const file = join(home.logsFolder, `${name}.log`);
  const logger = electronLog.create({ logId: file });
  logger.transports.console.level = false;
  logger.transports.file.resolvePathFn = () => file;
  logger.transports.file.maxSize = maxBytes;
  logger.transports.file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };
  return logger;
}

export function createLog(home: Home): Log {
  const logger = fileLogger(home, 'lull', LOG_BYTES);
  // Each error again, without paths and titles, for a bug report.
  const outlines = fileLogger(home, 'errors', OUTLINES_BYTES);
  outlines.transports.file.format = '{text}';
  return {
    info: (message) => logger.info(message),
    error(message, error) {
      // The stack alone: an error's other fields can hold the text that was being parsed.
      logger.error(message, error instanceof Error ? error.stack : '');
      const frames = error instanceof Error ? ownFrames(error) : [];
      outlines.error([`${timeOf(Date.now())} ${outlineOf(error, message)}`, ...frames].join(', at '));
    },
  };
}

/** The outlines of the logged errors, newest first. */
export function loggedErrors({ logsFolder }: Home): string[] {
  return ['errors.old.log', 'errors.log']
    .map((name) => join(logsFolder, name))
    .flatMap((file) => (existsSync(file) ? (readFileSync(file, 'utf8').match(/.+/g) ?? []) : []))
    .reverse();
}

/** In UTC, which does not tell where the user lives. */
export function timeOf(ms: number): string {
  return `${new Date(ms).toISOString().slice(0, 16)}Z`;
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
