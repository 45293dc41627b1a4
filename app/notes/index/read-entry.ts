import { readFileSync } from 'node:fs';
import { likeness, sketchOf } from '../../text/min-hash.ts';
import type { Rules } from '../dialects/rules.ts';
import { bearsLullMark, WRITTEN_BY_LULL } from '../files/not-memory.ts';
import { decode, digest, MAX_NOTE_BYTES, NOT_TEXT, TOO_LARGE } from '../files/note-file.ts';
import type { NoteFile } from '../files/scan.ts';
import { parseNote } from '../parse/parse-note.ts';
import type { ParsedPassage } from '../parse/parsed.ts';
import { MASK } from '../secrets/mask.ts';
import { agesOf, knownAges, type Entry, type KnownAges } from './entry.ts';
import { packPointers } from './packing.ts';
import type { Screen } from './screen.ts';
import type { Change, Store } from './store.ts';

/** Raise this with any change to what a note is parsed into. */
const PARSER_VERSION = 11;

/** FAT's clock ticks every two seconds. A file written since the last tick could change again unnoticed. */
const SETTLING_MS = 2000;

/** Under this likeness to what was there before, a file has been replaced rather than edited. */
const MIN_EDIT_LIKENESS = 0.2;

export interface Reader {
  readonly root: string;
  readonly store: Store;
  readonly rules: Rules;
  /** `parserOf` the rules. */
  readonly parser: string;
  readonly screen: Screen;
  readonly nowMs: number;
  readonly isFirstRead: boolean;
  /** The ages of the words in every note that has changed or gone since the last read. */
  readonly movingAges: () => KnownAges;
}

const stampNumbers = new Float64Array(4);
const stampBytes = Buffer.from(stampNumbers.buffer);

/** In binary, since writing out the fractions of two times would cost half as much as asking for them. */
export function stampOf({ ino, size, mtimeMs, ctimeMs }: NoteFile): string {
  stampNumbers.set([ino, size, mtimeMs, ctimeMs]);
  return stampBytes.toString('base64url');
}

export function parserOf({ dialect, settings }: Rules): string {
  return `${PARSER_VERSION} ${dialect} ${settings ?? ''}`;
}

/** An older parser may have kept what this one masks or withholds. */
export function isOfOlderParser({ parser }: Entry): boolean {
  return !parser.startsWith(`${PARSER_VERSION} `);
}

/** Whether an entry would come out the same if its bytes were parsed again. */
export function isCurrent({ path, parser, facts }: Entry, reader: Reader): boolean {
  // Only the file can tell whether a tag that was masked is excluded by now.
  if (facts.kind === 'note' && facts.tags.includes(MASK)) return false;
  return parser === reader.parser && (facts.kind !== 'excluded' || reader.screen.stillHolds(path, facts));
}

/** Reads a file, and parses it unless it was only touched. Throws the system's error if it cannot be read. */
export function readEntry(file: NoteFile, before: Entry | undefined, reader: Reader): Change {
  const { path } = file;
  const bytes = file.size > MAX_NOTE_BYTES ? null : readFileSync(`${reader.root}/${path}`);
  const hash = bytes ? digest(bytes) : '';
  const stamp = Math.abs(reader.nowMs - file.ctimeMs) < SETTLING_MS ? '' : stampOf(file);
  const isSame = before?.hash === hash;
  if (isSame && isCurrent(before, reader)) return { entry: { ...before, stamp } };

  const { facts, passages } = examine(path, bytes, reader.rules, reader.screen);
  const fresh = {
    writtenMs: isSame ? before.writtenMs : Math.min(file.mtimeMs, reader.nowMs),
    wasThereAtFirst: reader.isFirstRead || isSame,
  };
  const own = before ? reader.store.agesOf(path) : [];
  const ages = agesOf(passages, [knownAges(own), reader.movingAges()], fresh);
  const newestMs = ages.reduce((newest, [, writtenMs]) => Math.max(newest, writtenMs), -Infinity);
  const sketch = sketchOf(ownWords(passages));
  const wasEdited = before && (isSame || likeness(before.sketch, sketch) >= MIN_EDIT_LIKENESS);
  const entry: Entry = {
    path,
    stamp,
    parser: reader.parser,
    hash,
    sketch,
    arrivedMs: wasEdited ? before.arrivedMs : arrivalOf(file, reader),
    writtenMs:
      ages.length > 0 ? Math.max(newestMs, wasEdited ? before.writtenMs : newestMs) : fresh.writtenMs,
    facts,
  };
  return { entry, contents: { ages, passages: facts.kind === 'note' ? passages : [] } };
}

/** On a first read the best guess is the file's last change, which a rename counts as. */
function arrivalOf({ ctimeMs }: NoteFile, { isFirstRead, nowMs }: Reader): number {
  return isFirstRead ? Math.min(ctimeMs, nowMs) : nowMs;
}

/** Headings and properties are left out where there is prose: they come with a template, or go with a rename. */
function ownWords(passages: readonly ParsedPassage[]): string {
  const prose = passages.filter(({ role }) => role === 'prose');
  return (prose.length > 0 ? prose : passages).map(({ text }) => text).join('\n');
}

interface Examined {
  readonly facts: Entry['facts'];
  /** Also an excluded note's, which must not be kept. */
  readonly passages: readonly ParsedPassage[];
}

/** Tells from a file's bytes whether it is a note, excluded or ignored. `bytes` is null past the size limit. */
function examine(path: string, bytes: Buffer | null, rules: Rules, screen: Screen): Examined {
  if (bytes === null) return ignored(TOO_LARGE);
  const text = decode(bytes);
  if (text === null) return ignored(NOT_TEXT);
  if (bearsLullMark(text)) return ignored(WRITTEN_BY_LULL);
  try {
    return examineNote(path, text, rules, screen);
  } catch {
    // Whatever the parser chokes on, the other notes are still to be read. Its message might quote the note.
    return ignored('could not be parsed');
  }
}

function examineNote(path: string, text: string, rules: Rules, screen: Screen): Examined {
  const note = parseNote(text, rules.syntax);
  const { passages, maskedTags } = note;
  const description = rules.describe(path, note);
  const everyTag = [...note.tags, ...maskedTags];
  const reason = screen.whyExcluded(path, everyTag) ?? note.optOut;
  if (reason !== null)
    return { facts: screen.seal(path, { keys: description.keys, tags: everyTag }, reason), passages };

  // The mask tells a later read that these are not all of the note's tags.
  const tags = maskedTags.length > 0 ? [...note.tags, MASK] : note.tags;
  const pointers = packPointers(
    note.pointers.filter(({ kind, target }) => kind !== 'url' || rules.mayBeNote?.(target)),
  );
  // A copy, because a string that was cut from the note's text keeps all of that text in memory.
  const facts = JSON.stringify({ kind: 'note', ...description, tags, pointers } satisfies Entry['facts']);
  return { facts: JSON.parse(facts) as Entry['facts'], passages };
}

function ignored(reason: string): Examined {
  return { facts: { kind: 'ignored', reason }, passages: [] };
}
