import memoize from 'memoize';
import { LullError } from '../../contract/errors.ts';
import type { Quote } from '../../contract/resonance.ts';
import { requote, reviseReasons } from '../../floor/explain/requote.ts';
import { groundsCiting, setReasons } from '../../journal/cards/resonances.ts';
import { indexFragment } from '../../journal/cards/search.ts';
import { citeBeside, quotesFrom, setQuote } from '../../journal/notes/citations.ts';
import { knownNotes, markChecked, type StoredNote } from '../../journal/notes/notes.ts';
import { setPresence, settledChangesIn } from '../../journal/review/edits.ts';
import { transact, type Journal } from '../../journal/sql.ts';
import type { CheckedPassage } from '../../notes/corpus.ts';
import { isApplied } from '../../notes/edit/apply.ts';
import type { Reading } from '../../notes/read-folder.ts';

/** Notes checked in one transaction. Few enough that other processes are not kept waiting. */
const BATCH_NOTES = 200;
const NOT_READ = 'not read';

/** `reading` is null for a folder that is no longer chosen, none of whose words may be kept. */
type Folder = { readonly id: number } & (
  { readonly reading: Reading; readonly noteId: (path: string) => number } | { readonly reading: null }
);

/** Brings everything that the journal quotes from a folder's changed notes up to date with them. */
export function checkCitations(journal: Journal, folder: Folder): void {
  const { reading } = folder;
  const notes = new Map(knownNotes(journal, folder.id).map((note) => [note.id, note]));
  const isRead = ({ path, state }: StoredNote): boolean =>
    (state === 'present' || state === 'unavailable') && reading?.titleOf(path) !== undefined;
  const stale = [...notes.values()]
    // Of a note that is out of reach and was never read, nothing new is known.
    .filter((note) => reading === null || note.state !== 'unavailable' || isRead(note))
    .map((note) => ({ note, version: reading && isRead(note) ? reading.versionOf(note.path) : NOT_READ }))
    .filter(({ note, version }) => version !== note.checkedVersion);

  for (let start = 0; start < stale.length; start += BATCH_NOTES) {
    const batch = stale.slice(start, start + BATCH_NOTES);
    const passagesOf = memoize((id: number): readonly CheckedPassage[] => {
      const note = notes.get(id);
      return reading && note && isRead(note) ? reading.passagesAt(note.path) : [];
    });
    transact(journal, () => {
      const changedIds = new Set([
        ...batch.flatMap(({ note }) => checkQuotes(journal, folder, note, () => passagesOf(note.id))),
        ...checkReasons(
          journal,
          batch.map(({ note }) => note.id),
          passagesOf,
        ),
      ]);
      for (const id of changedIds) indexFragment(journal, id);
      for (const { note, version } of batch) markChecked(journal, note.id, version);
    });
  }
}

/** Gives the fragments whose words have changed. */
function checkQuotes(
  journal: Journal,
  folder: Folder,
  note: StoredNote,
  passages: () => readonly CheckedPassage[],
): number[] {
  return quotesFrom(journal, note.id).flatMap((stored) => {
    const found = requote([stored.firstQuote, stored.quote], passages());
    // What a model made of a passage goes with the notes that the passage is about, also if they came later.
    if (found && stored.isSource && folder.reading) {
      for (const path of folder.reading.subjectsOf(note.path, found.passage))
        citeBeside(journal, stored.id, folder.noteId(path));
    }

    const gone: Quote = { text: '', line: stored.quote.line, marks: [], gone: true };
    const quote = found && !passages()[found.passage]?.isWithheld ? found.quote : gone;
    if (JSON.stringify(quote) === JSON.stringify(stored.quote)) return [];
    setQuote(journal, stored, quote);
    return stored.fragmentId ?? [];
  });
}

/** Gives the fragments whose words have changed. */
function checkReasons(
  journal: Journal,
  noteIds: readonly number[],
  passagesOf: (noteId: number) => readonly CheckedPassage[],
): number[] {
  return groundsCiting(journal, noteIds).flatMap(({ id, reasons, opinion, notes }) => {
    const ends = notes.filter(({ role }) => role === 'from' || role === 'to');
    const revised = reviseReasons(reasons, opinion, {
      titles: notes.map(({ title }) => title),
      quotes: ends.flatMap(({ quote }) => quote ?? []),
      isEdited: ends.some(({ isEdited }) => isEdited),
      passages: () => ends.flatMap((end) => passagesOf(end.id)).filter(({ isWithheld }) => !isWithheld),
    });
    return setReasons(journal, id, revised) ? [id] : [];
  });
}

/** Records which of Lull's own edits are still in their files. */
export function checkEdits(journal: Journal, { id, reading }: Pick<Folder, 'id' | 'reading'>): void {
  const stale = settledChangesIn(journal, id)
    .map((change) => ({ change, version: reading?.versionOf(change.path) ?? NOT_READ }))
    .filter(({ change, version }) => version !== change.checkedVersion);
  for (const { change, version } of stale) {
    try {
      // A new note stays the card's while the user goes on writing in it.
      const isTheirs = change.beforeHash === null && reading?.titleOf(change.path) !== undefined;
      setPresence(
        journal,
        change.id,
        reading !== null && (isTheirs || isApplied(change.root, change)),
        version,
      );
    } catch (error) {
      // A file that cannot be read just now is looked at again next time.
      if (!(error instanceof LullError)) throw error;
    }
  }
}
