/**
 * An error's message may hold a path, a title or a line of a note, so none of it goes into a report. The report
 * says only which entries of these lists it contains. A message that matches none is left out.
 */
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { codeOf } from '../../contract/errors.ts';
import { isWithin, packageFile } from '../../home/paths.ts';

/** Parts of Lull's own messages. A test checks that each is still in the source. */
export const OWN_PHRASES = [
  // Folders and notes
  'Cannot find',
  'Cannot read',
  'Cannot keep the index',
  'Cannot tell which notes',
  'Choose a smaller folder',
  'is a file, not a folder',
  'is empty of notes',
  'is empty, though it held notes before',
  'has no notes to read',
  'Is its drive connected',
  'permission denied',
  'in use by another program',
  'in the cloud, and not downloaded',
  'No folder of notes is chosen',
  // The data folder
  'is malformed',
  'is not valid JSON',
  'is not UTF-8',
  'It lists what you chose never to see',
  'cannot write to its data folder',
  'is full. Nothing was lost',
  'keeping the journal busy',
  'written by a newer Lull',
  'The journal was damaged',
  'another program has it open',
  'Lull restored the backup',
  'There was no sound backup',
  'matches no note',
  'Another Lull',
  // The model
  'The model file',
  'is missing',
  'could not be loaded',
  'The model server',
  'could not be reached',
  'said nothing for',
  'broke off its reply',
  'something other than a completion',
  'no usable embeddings',
  'needs your consent',
  'The model refused to answer',
  'The model thought aloud',
  'The model took more than',
  'The prompt',
  'The built-in runtime does not start',
  'The sentence model does not run',
  'your quota or credit there is used up',
  'It asks for a wait',
  // Idle sources
  'There is no display',
  'It cannot open the display',
  'It cannot see input on Wayland',
  'runs through XWayland',
  'not installed, or not built for this runtime',
  'PowerShell is missing, or may not run the script',
  'It stopped answering',
  'Its answer was not a',
  // Start at login
  'Start at login could not be read',
  'Start at login could not be changed',
  'only the installed app can start at login',
  'The system did not accept this',
  'Allow Lull in System Settings',
  'switched off in Task Manager',
  // The log
  'The worker process crashed',
  'The worker process hung',
  'An error was not caught',
  'A rejection was not handled',
  'A call of the window',
  'A command of the tray failed',
  'The window did not load',
  "The window's process has gone",
  'The poll failed',
  'The run could not be recorded',
  'The exclusions were not applied',
  'An unattended dream met an error',
  'The model’s work did not finish',
  'The login item could not be repaired',
  'The system refused a notification',
  'The keychain did not give the key',
];

const ERROR_NAMES = ['Type', 'Range', 'Syntax', 'Reference', 'Zod', 'Sqlite', 'NoBinaryFound'];
const SQLITE_CODES = 'BUSY CANTOPEN CONSTRAINT CORRUPT ERROR FULL IOERR LOCKED NOTADB READONLY'.split(' ');

const KNOWN = [
  ...OWN_PHRASES,
  ...ERROR_NAMES.map((name) => `${name}Error`),
  ...SQLITE_CODES.map((code) => `SQLITE_${code}`),
  ...[...getSystemErrorMap().values()].map(([code]) => code),
  ...['ENOTFOUND', 'ERR_DLOPEN_FAILED', 'ERR_MODULE_NOT_FOUND', 'CERT_HAS_EXPIRED', 'SELF_SIGNED_CERT'],
];

/** Importing Node's list of these would load all of `fetch` into the resident process. */
const HTTP_STATUS = /answered [1-5]\d\d(?!\d)/g;

const FRAMES_KEPT = 3;

/** The known phrases and codes in a message, in its order. */
export function knownWordsIn(message: string): string {
  const found = [...KNOWN.filter((words) => message.includes(words)), ...new Set(message.match(HTTP_STATUS))];
  return found.sort((a, b) => message.indexOf(a) - message.indexOf(b)).join(' … ') || '(wording left out)';
}

/** What a report may say of an error, and of the log's `message` about it. */
export function outlineOf(error: unknown, message = ''): string {
  const errors = [error, error instanceof Error && error.cause].filter((each) => each instanceof Error);
  const texts = errors.map((each) => `${each.name} ${each.message} ${codeOf(each) ?? ''}`);
  return knownWordsIn([message, ...texts].join(' '));
}

/** The places in Lull's own code that an error came through, such as `readFolder (worker.js:120)`. */
export function ownFrames({ stack = '', message }: Error): string[] {
  // The stack begins with the message, which may quote a note that holds a stack of its own.
  const start = stack.indexOf(message);
  if (start < 0) return [];
  const frames = stack
    .slice(start + message.length)
    .matchAll(/^ +at (?:async |new )?(?:(\S+) \()?(file:.+):(\d+):\d+\)?$/gm);
  return [...frames]
    .map(([, name = 'anonymous', url = '', line]) => ({ name, file: fileURLToPath(url), line }))
    .filter(({ file }) => isWithin(packageFile(''), dirname(file)))
    .slice(0, FRAMES_KEPT)
    .map(({ name, file, line }) => `${name} (${basename(file)}:${line})`);
}
