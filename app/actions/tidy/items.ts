import { hash } from 'node:crypto';
import memoize from 'memoize';
import type { Input, Output } from '../../contract/ipc.ts';
import {
  tidyTypeSchema,
  type ShownItem,
  type TidyChange,
  type TidyItem,
  type TidyType,
} from '../../contract/tidy.ts';
import type { Work } from '../../contract/work.ts';
import { knownNotes } from '../../journal/notes/notes.ts';
import { dismissedKeys } from '../../journal/review/dismissals.ts';
import { transact } from '../../journal/sql.ts';
import { digest } from '../../notes/files/note-file.ts';
import { pace } from '../../notes/files/pace.ts';
import type { Context } from '../context.ts';
import { refresh, refuse } from '../read/folders.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { settleEdits } from '../review/edit-files.ts';
import { FINDERS } from './finders.ts';
import type { Candidate, Change, Finding, IsWanted, Place } from './finding.ts';

/** The window offers to open this many of an item's notes. */
const NOTES_SHOWN = 6;
/** An id is `t`, a digest of the candidate and a digest of the finding. So few candidates need confirming to find one. */
const ID_DIGITS = { candidate: 4, finding: 6 };

export interface OpenItem extends Candidate, Finding {
  readonly id: string;
  readonly type: TidyType;
}

interface Wanted {
  readonly types?: readonly TidyType[];
  /** Only the best so many of each type. */
  readonly limit?: number;
  /** Only the items with these ids, and perhaps a few others. */
  readonly ids?: readonly string[];
}

/** Derives open items from the notes as they are now, best first within each type. */
export async function withOpenItems<T>(
  context: Context,
  wanted: Wanted,
  work: Work,
  use: (items: readonly OpenItem[]) => T | Promise<T>,
): Promise<T> {
  // First, or the notes would be read with an edit in them that is then taken back.
  await settleEdits(context);
  return refresh(context, work, async (folders, problems) => {
    if (folders.length === 0) refuse(problems);
    return use(await openItems(context, folders, wanted, work));
  });
}

/** The same, in folders that have just been read. */
export async function openItems(
  context: Context,
  folders: readonly OpenFolder[],
  { types = tidyTypeSchema.options, limit, ids }: Wanted,
  work: Work,
): Promise<OpenItem[]> {
  const prefixes = ids && new Set(ids.map((id) => id.slice(0, -ID_DIGITS.finding)));
  const isDismissed = dismissalTest(context);
  const { isDue, rest } = pace(work, 'Checking repairs');
  const lists = [];
  const missing = ids && new Set(ids);
  // Most items are mentions, and an id that is none is soon ruled out.
  for (const type of ids
    ? types.toSorted((a, b) => Number(b === 'mention') - Number(a === 'mention'))
    : types) {
    if (missing?.size === 0) break;
    const isWanted: IsWanted | undefined = prefixes && ((each) => prefixes.has(idPrefixOf(type, each)));
    const found = await FINDERS[type](folders, work, context, isWanted);
    const candidates = isWanted ? found.filter(isWanted) : found;
    // With no limit they keep their finder's order, in which each file is read once.
    if (limit !== undefined) candidates.sort(byScore);
    const items = [];
    for (const [done, candidate] of candidates.entries()) {
      const item = confirmed(type, candidate);
      if (item && !isDismissed(item) && items.push(item) === limit) break;
      if (isDue()) await rest(done, candidates.length);
    }
    lists.push(items.sort(byScore));
    for (const { id } of items) missing?.delete(id);
  }
  return lists.flat();
}

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;

export function listItems(context: Context, types: readonly TidyType[], work: Work): Promise<TidyItem[]> {
  return withOpenItems(context, { types }, work, (items) => items.map(toTidyItem));
}

export function showTidy(context: Context, { limit }: Input<'tidy'>, work: Work): Promise<Output<'tidy'>> {
  return withOpenItems(context, { limit: limit + 1 }, work, (open) =>
    tidyTypeSchema.options.map((type) => {
      const best = open.filter((item) => item.type === type);
      const items = transact(context.journal, () => best.slice(0, limit).map(toShownItem));
      return { type, items, hasMore: best.length > limit };
    }),
  );
}

export function toTidyItem({ id, type, folder, notes, why, evidence = [], choices }: OpenItem): TidyItem {
  return {
    id,
    type,
    folder: folder.root,
    paths: notes.map(({ path }) => path),
    why,
    evidence: evidence.map(({ folder, path, line, text }) => ({
      folder: folder.root,
      path,
      line,
      text,
      writtenMs: folder.reading.writtenMsAt(path, line) ?? null,
    })),
    choices: choices.map(({ name, label, text, changes }) => ({
      name,
      label,
      text,
      changes: changes.map(toTidyChange),
    })),
  };
}

function toTidyChange(change: Change): TidyChange {
  const { folder, outsideRoot, path, action, archivedAs, line, before, removed, inserted, after } = change;
  return {
    folder: outsideRoot ?? folder.root,
    path,
    action,
    archivedAs,
    line,
    before,
    removed,
    inserted,
    after,
  };
}

export function toShownItem(item: OpenItem): ShownItem {
  const notes = item.notes.slice(0, NOTES_SHOWN).map(({ folder, path }) => ({
    id: folder.noteId(path),
    folder: folder.root,
    path,
    title: folder.reading.titleOf(path) ?? path,
  }));
  return { ...toTidyItem(item), notes, key: keyOf(item) };
}

/** The id leaves out lines and offsets, so that an edit elsewhere in a note keeps it. */
function confirmed(type: TidyType, candidate: Candidate): OpenItem | null {
  const finding = candidate.confirm();
  if (!finding) return null;
  const edits = finding.choices.map(({ changes }) =>
    changes.map(({ path, action, beforeHash, removed, inserted }) => [
      path,
      removed,
      inserted,
      action === 'archive' && beforeHash,
    ]),
  );
  const id =
    idPrefixOf(type, candidate) +
    digitsOf([candidate.folder.root, finding.grounds, edits], ID_DIGITS.finding);
  return { ...candidate, ...finding, type, id };
}

function idPrefixOf(type: TidyType, { folder, subjects }: Parameters<IsWanted>[0]): string {
  return `t${digitsOf([type, folder.root, subjects.map(({ path }) => path).sort()], ID_DIGITS.candidate)}`;
}

function digitsOf(value: unknown, digits: number): string {
  const number = hash('sha256', JSON.stringify(value), 'buffer').readBigUInt64BE();
  return number.toString(36).padStart(digits, '0').slice(-digits);
}

/** What a dismissal is stored as. It goes by note ids, which follow a rename, and holds no words. */
export function keyOf(
  { type, folder, subjects, grounds }: OpenItem,
  noteIdOf = (note: Place): number | undefined => note.folder.noteId(note.path),
): string {
  return digest(JSON.stringify([type, folder.id, subjects.map(noteIdOf).sort(), grounds]));
}

/** Looks ids up without making any, so that a list of thousands adds nothing to the journal. */
function dismissalTest({ journal }: Context): (item: OpenItem) => boolean {
  const dismissed = dismissedKeys(journal);
  const idsIn = memoize((folder: OpenFolder) => {
    const live = knownNotes(journal, folder.id).filter(({ state }) =>
      /^(?:present|unavailable)$/.test(state),
    );
    return new Map(live.map(({ path, id }) => [path, id]));
  });
  return (item) => dismissed.has(keyOf(item, ({ folder, path }) => idsIn(folder).get(path)));
}
