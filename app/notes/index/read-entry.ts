import { likeness, sketchOf } from '../../text/min-hash.ts';
import type { Rules } from '../dialects/rules.ts';
import type { NoteFile } from '../files/scan.ts';
import { MASK } from '../secrets/mask.ts';
import { agesOf, knownAges, type Entry, type KnownAges } from './entry.ts';
import { NO_PASSAGES, packPointers } from './packing.ts';
import { NOT_PARSED, type Content, type ParsedText } from './parse-file.ts';
import type { Screen } from './screen.ts';
import { stampOf } from './stamp.ts';
import type { Change, Store } from './store.ts';

/** Raise this with any change to what a note is parsed into. */
const PARSER_VERSION = 12;

/** Under this likeness to what was there before, a file has been replaced rather than edited. */
const MIN_EDIT_LIKENESS = 0.2;

export interface Reader {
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

/** The change for a file that was only touched. */
export function restamped(file: NoteFile, before: Entry, reader: Reader): Change {
  return { entry: { ...before, stamp: stampOf(file, reader.nowMs) } };
}

const NO_TEXT = { wordsHashes: [], sketch: sketchOf(''), passages: NO_PASSAGES };

/** The change for a file that has been parsed. */
export function renewed(
  file: NoteFile,
  { hash, content }: { readonly hash: string; readonly content: Content },
  before: Entry | undefined,
  reader: Reader,
): Change {
  const { path } = file;
  const facts = factsOf(path, content, reader);
  const { wordsHashes, sketch, passages } = content.kind === 'text' ? content : NO_TEXT;
  const isSame = before?.hash === hash;
  const fresh = {
    writtenMs: isSame ? before.writtenMs : Math.min(file.mtimeMs, reader.nowMs),
    wasThereAtFirst: reader.isFirstRead || isSame,
  };
  const own = before ? reader.store.agesOf(path) : [];
  const ages = agesOf(wordsHashes, [knownAges(own), reader.movingAges()], fresh);
  const newestMs = ages.reduce((newest, [, writtenMs]) => Math.max(newest, writtenMs), -Infinity);
  const wasEdited = before && (isSame || likeness(before.sketch, sketch) >= MIN_EDIT_LIKENESS);
  const entry: Entry = {
    path,
    stamp: stampOf(file, reader.nowMs),
    parser: reader.parser,
    hash,
    sketch,
    arrivedMs: wasEdited ? before.arrivedMs : arrivalOf(file, reader),
    writtenMs:
      ages.length > 0 ? Math.max(newestMs, wasEdited ? before.writtenMs : newestMs) : fresh.writtenMs,
    facts,
  };
  return { entry, contents: { ages, passages: facts.kind === 'note' ? passages : NO_PASSAGES } };
}

/** On a first read the best guess is the file's last change, which a rename counts as. */
function arrivalOf({ ctimeMs }: NoteFile, { isFirstRead, nowMs }: Reader): number {
  return isFirstRead ? Math.min(ctimeMs, nowMs) : nowMs;
}

function factsOf(path: string, content: Content, reader: Reader): Entry['facts'] {
  try {
    return content.kind === 'text' ? factsOfNote(path, content, reader) : content;
  } catch {
    // As when the parser fails, the other notes are still to be read.
    return { kind: 'ignored', reason: NOT_PARSED };
  }
}

/** Tells whether a note is read or excluded, and what may be kept of it. */
function factsOfNote(path: string, note: ParsedText, { rules, screen }: Reader): Entry['facts'] {
  const { maskedTags } = note;
  const description = rules.describe(path, note);
  const everyTag = [...note.tags, ...maskedTags];
  const reason = screen.whyExcluded(path, everyTag) ?? note.optOut;
  if (reason !== null) return screen.seal(path, { keys: description.keys, tags: everyTag }, reason);

  // The mask tells a later read that these are not all of the note's tags.
  const tags = maskedTags.length > 0 ? [...note.tags, MASK] : note.tags;
  const pointers = packPointers(
    note.pointers.filter(({ kind, target }) => kind !== 'url' || rules.mayBeNote?.(target)),
  );
  // A copy, because a string that was cut from the note's text keeps all of that text in memory.
  const facts = JSON.stringify({ kind: 'note', ...description, tags, pointers } satisfies Entry['facts']);
  return JSON.parse(facts) as Entry['facts'];
}
