import { likeness } from '../../text/min-hash.ts';
import { isUnreadable, type Entry } from '../index/entry.ts';
import type { Indexed } from '../index/update.ts';
import { locate } from './locate.ts';
import { fileIdOf, parseTrace, traceOf, type Trace } from './trace.ts';

/** An `unreadable` note is there but is not text, so it may hold an exclusion that Lull cannot see. */
type NoteState = 'present' | 'unavailable' | 'unreadable' | 'excluded' | 'gone';

/** With less likeness to its text while it was excluded, a note has been emptied or replaced. */
const MIN_LIFTED_LIKENESS = 0.2;

/** A note as the journal last saw it. */
export interface KnownNote {
  readonly id: number;
  readonly path: string;
  readonly fingerprint: string;
  readonly state: NoteState;
}

export interface FollowedNote extends KnownNote {
  /** Missing unless the note can be read. */
  readonly title?: string;
  /** It is nowhere in the folder. A file at its path is another note. */
  readonly isLost: boolean;
  /** It is the very file that it was, as after a rename, and not a copy. */
  readonly isSameFile: boolean;
}

export function fingerprintOf(indexed: Indexed, path: string): string {
  return JSON.stringify(traceOf(path, indexed));
}

/** Says where each note is now. What it gives back is what it should be given next time. */
export function follow(indexed: Indexed, known: readonly KnownNote[]): FollowedNote[] {
  const sought = known.map((note) => ({ note, path: note.path, trace: parseTrace(note.fingerprint) }));
  const found = locate(sought, indexed);
  return sought.map((each) => outcome(indexed, each.note, each.trace, found.get(each)));
}

function outcome(indexed: Indexed, note: KnownNote, trace: Trace, entry: Entry | undefined): FollowedNote {
  const path = entry?.path ?? note.path;
  const isSameFile = trace.file !== '' && trace.file === fileIdOf(path, indexed);
  const found = { id: note.id, path, fingerprint: note.fingerprint, isLost: false, isSameFile };
  // Only the same text, read without its exclusion, lifts it. Deleting or emptying a note does not.
  const wasHidden = note.state === 'excluded' || note.state === 'unreadable';
  const stateOr = (otherwise: NoteState): NoteState => {
    if (indexed.screen.whyExcluded(path) !== undefined) return 'excluded';
    return wasHidden ? note.state : otherwise;
  };
  const lost = (): FollowedNote => ({
    ...found,
    fingerprint: JSON.stringify({ ...trace, seenMs: indexed.latestArrivalMs, isLost: true } satisfies Trace),
    state: stateOr('gone'),
    isLost: true,
  });

  if (entry?.facts.kind === 'excluded')
    return { ...found, fingerprint: fingerprintOf(indexed, path), state: 'excluded' };
  if (entry?.facts.kind === 'note') {
    const isReplaced =
      entry.hash !== trace.hash && likeness(entry.sketch, trace.sketch) < MIN_LIFTED_LIKENESS;
    if (wasHidden && isReplaced) return lost();
    const state = indexed.isUnavailable(path) ? 'unavailable' : 'present';
    return { ...found, title: entry.facts.title, fingerprint: fingerprintOf(indexed, path), state };
  }
  if (trace.isLost) return lost();
  if (entry) return { ...found, state: stateOr(isUnreadable(entry) ? 'unreadable' : 'gone') };
  return indexed.entries.size === 0 || indexed.isUnavailable(path)
    ? { ...found, state: stateOr('unavailable') }
    : lost();
}
