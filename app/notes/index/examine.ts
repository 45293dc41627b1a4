import type { Rules } from '../dialects/rules.ts';
import { bearsLullMark, WRITTEN_BY_LULL } from '../lull-mark.ts';
import { decode } from '../note-bytes.ts';
import { NOT_TEXT, TOO_LARGE } from '../note-file.ts';
import { parseNote } from '../parse/parse-note.ts';
import type { ParsedPassage } from '../parse/parsed.ts';
import { MASK } from '../secrets/mask.ts';
import type { Entry } from './entry.ts';
import { packPointers } from './packing.ts';
import type { Screen } from './screen.ts';

interface Examined {
  readonly facts: Entry['facts'];
  /** Also an excluded note's, which must not be kept. */
  readonly passages: readonly ParsedPassage[];
}

/** Tells from a file's bytes whether it is a note, excluded or ignored. `bytes` is null past the size limit. */
export function examine(path: string, bytes: Buffer | null, rules: Rules, screen: Screen): Examined {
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
  const pointers = packPointers(note.pointers.filter(({ kind }) => kind !== 'url' || rules.linksByUrl));
  // A copy, because a string that was cut from the note's text keeps all of that text in memory.
  const facts = JSON.stringify({ kind: 'note', ...description, tags, pointers } satisfies Entry['facts']);
  return { facts: JSON.parse(facts) as Entry['facts'], passages };
}

function ignored(reason: string): Examined {
  return { facts: { kind: 'ignored', reason }, passages: [] };
}
