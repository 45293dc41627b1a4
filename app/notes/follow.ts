import type { Entry } from './index/entry.ts';
import type { Indexed } from './index/update.ts';
import { locate } from './moves.ts';
import { parseTrace, traceOf, type Trace } from './trace.ts';

export type NoteState = 'present' | 'unavailable' | 'excluded' | 'gone';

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
  const { id } = note;
  const path = entry?.path ?? note.path;
  if (entry && entry.facts.kind !== 'ignored') {
    const fingerprint = fingerprintOf(indexed, path);
    if (entry.facts.kind === 'excluded') return { id, path, fingerprint, state: 'excluded' };
    const state = indexed.isUnavailable(path) ? 'unavailable' : 'present';
    return { id, path, title: entry.facts.title, fingerprint, state };
  }
  // Only reading a note can show that its exclusion is lifted. Deleting it does not bring its past back.
  const isExcluded = note.state === 'excluded' || indexed.screen.whyExcluded(path) !== undefined;
  const mayReturn = entry !== undefined || indexed.entries.size === 0 || indexed.isUnavailable(path);
  if (mayReturn && !trace.isLost) {
    return { id, path, fingerprint: note.fingerprint, state: isExcluded ? 'excluded' : 'unavailable' };
  }
  const lost: Trace = { ...trace, seenMs: indexed.latestArrivalMs, isLost: true };
  return { id, path, fingerprint: JSON.stringify(lost), state: isExcluded ? 'excluded' : 'gone' };
}
