import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { codeOf, LullError, messageOf } from '../contract/errors.ts';
import { settingsSchema, type Settings } from '../contract/settings.ts';
import { replaceFile } from './files.ts';
import { expandPath } from './paths.ts';

const objectSchema = z.record(z.string(), z.unknown());

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The keys that hold paths, patterns or tags. */
const NAMING_KEYS = [
  'notes',
  'exclude',
  'excludeTags',
  'excludeProjects',
  'joinFolders',
  'conversations',
  'dreamLogFolder',
  'checkCommand',
  'model',
];
const BACKSLASH_CURE = 'write / between folders, or \\\\ for a backslash';

/** What the file holds, without defaults. */
function readStored(file: string): Record<string, unknown> {
  try {
    const stored = objectSchema.safeParse(JSON.parse(utf8.decode(readFileSync(file))));
    if (!stored.success) throw new Error('it must hold one object, in { }');
    return stored.data;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return {};
    throw new LullError(`${file} ${faultOf(error)}. Lull will not dream until it is mended.`);
  }
}

function faultOf(error: unknown): string {
  if (codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') return 'is not UTF-8 (save it as UTF-8)';
  const message = messageOf(error);
  if (!(error instanceof SyntaxError)) return `cannot be read (${message})`;
  return `is not valid JSON (${message}${/escape/i.test(message) ? `; ${BACKSLASH_CURE}` : ''})`;
}

/** `"Work\taxes"` is valid JSON, with a tab in it, and would exclude nothing. Looks before spaces are trimmed. */
function strayEscapes(key: string, value: unknown): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap((item) => strayEscapes(key, item));
  const control = typeof value === 'string' ? /[\b\f\n\r\t]/.exec(value)?.[0] : undefined;
  if (control === undefined) return [];
  const escape = JSON.stringify(control).slice(1, -1);
  const meaning = control === '\t' ? 'a tab' : control === '\n' ? 'a line break' : 'a control character';
  return [`${key}: in ${JSON.stringify(value)}, JSON reads ${escape} as ${meaning}; ${BACKSLASH_CURE}`];
}

/** The app and the command line run in different folders, so a relative path would mean two things. */
const checkedSettings = settingsSchema.transform((settings, context): Settings => {
  const fullPath = (key: string, given: string): string => {
    const message = `"${given}" must be a full path, or start with ~`;
    if (!isAbsolute(expandPath(given))) context.addIssue({ code: 'custom', path: [key], message });
    return expandPath(given);
  };
  const { notes, joinFolders, conversations, dreamLogFolder, model } = settings;
  return {
    ...settings,
    notes: notes.map((path) => fullPath('notes', path)),
    joinFolders: joinFolders.map((path) => fullPath('joinFolders', path)),
    conversations: conversations.map((path) => fullPath('conversations', path)),
    dreamLogFolder: dreamLogFolder && fullPath('dreamLogFolder', dreamLogFolder),
    model:
      model && 'file' in model
        ? {
            file: fullPath('model', model.file),
            ...(model.embeddingFile && { embeddingFile: fullPath('model', model.embeddingFile) }),
          }
        : model,
  };
});

function check(stored: Record<string, unknown>, refusal: (problem: string) => string): Settings {
  const [escape] = NAMING_KEYS.flatMap((key) => strayEscapes(key, stored[key]));
  if (escape !== undefined) throw new LullError(refusal(escape));
  const result = checkedSettings.safeParse(stored);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [path.join('.'), message].filter(Boolean).join(': '),
  );
  throw new LullError(refusal(problems.join('; ')));
}

/** Defaults never stand in for a malformed file, since it holds the exclusions. */
export function readSettings(file: string): Settings {
  return check(
    readStored(file),
    (problem) => `${file} is malformed (${problem}). Lull will not dream until it is mended.`,
  );
}

/** Replaces the given keys and keeps the rest. A key given as null goes back to its default. */
export function changeSettings(file: string, changes: Readonly<Record<string, unknown>>): Settings {
  const entries = Object.entries({ ...readStored(file), ...changes });
  const stored = Object.fromEntries(entries.filter(([, value]) => value !== null));
  const settings = check(stored, (problem) => `The settings were not changed (${problem}).`);
  replaceFile(file, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
  return settings;
}
