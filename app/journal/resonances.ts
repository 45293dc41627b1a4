import { z } from 'zod';
import { retirementSchema, type Retirement } from '../contract/fragment.ts';
import { traitsSchema, type Resonance } from '../contract/resonance.ts';
import { addFragment, addFragmentNotes } from './fragments.ts';
import type { Journal } from './open.ts';
import { addPair, pairRow } from './pairs.ts';
import { indexFragment } from './search.ts';
import { execute, flagColumn, selectAll } from './sql.ts';

/** A folder as it was just read. */
export interface FolderIdentity {
  readonly id: number;
  /** Changes whenever one of its notes does, or the ranking. */
  readonly version: () => string;
  readonly noteId: (path: string) => number;
}

export const TRAIT_COLUMNS = `lane, evidence_kind AS evidenceKind, has_quiet_note AS hasQuietNote,
  older_written_ms AS olderWrittenMs, newer_written_ms AS newerWrittenMs`;
export const traitsRow = traitsSchema.extend({ hasQuietNote: flagColumn });

/** Gives the new fragment's id, or null if the pair is stored already. */
export function addResonance(
  journal: Journal,
  episode: { readonly id: number; readonly atMs: number },
  folder: FolderIdentity,
  resonance: Resonance,
): number | null {
  const [from, to] = [folder.noteId(resonance.from), folder.noteId(resonance.to)];
  if (!addPair(journal, from, to, false)) return null;
  const { score, traits, receipts } = resonance;
  const id = addFragment(journal, { kind: 'resonance', folderId: folder.id, createdMs: episode.atMs, score });
  execute(
    journal,
    `INSERT INTO resonances VALUES (@id, @episodeId, @from, @to, @lane, @evidenceKind, @hasQuietNote,
       @olderWrittenMs, @newerWrittenMs, @version, @receipts)`,
    {
      id,
      episodeId: episode.id,
      from,
      to,
      ...traits,
      version: folder.version(),
      receipts: JSON.stringify(receipts),
    },
  );
  recordSources(journal, id, folder, resonance);
  return id;
}

/** Replaces a resonance's score and receipts with those of today's notes. */
export function updateResonance(
  journal: Journal,
  id: number,
  folder: FolderIdentity,
  resonance: Resonance,
): void {
  const { score, traits, receipts } = resonance;
  execute(journal, 'UPDATE fragments SET score = @score WHERE id = @id', { id, score });
  const updated = execute(
    journal,
    `UPDATE resonances SET lane = @lane, evidence_kind = @evidenceKind, has_quiet_note = @hasQuietNote,
       older_written_ms = @olderWrittenMs, newer_written_ms = @newerWrittenMs, folder_version = @version,
       receipts = @receipts WHERE fragment_id = @id`,
    { id, ...traits, version: folder.version(), receipts: JSON.stringify(receipts) },
  );
  if (updated === 0) return;
  execute(journal, 'DELETE FROM fragment_notes WHERE fragment_id = @id', { id });
  recordSources(journal, id, folder, resonance);
}

function recordSources(journal: Journal, id: number, folder: FolderIdentity, resonance: Resonance): void {
  const notesAt = (paths: readonly string[]): { noteId: number }[] =>
    paths.map((path) => ({ noteId: folder.noteId(path) }));
  addFragmentNotes(journal, id, 'end', notesAt([resonance.from, resonance.to]));
  addFragmentNotes(journal, id, 'path', notesAt(resonance.path));
  addFragmentNotes(journal, id, 'named', notesAt(resonance.named));
  indexFragment(journal, id);
}

const pendingRow = pairRow.extend({
  id: z.number(),
  gone: flagColumn,
  retired: retirementSchema.nullable(),
});

/** Pairs without a verdict whose notes decide whether they are retired. */
export function pendingPairs(journal: Journal, folderId: number): z.infer<typeof pendingRow>[] {
  return selectAll(
    journal,
    pendingRow,
    `SELECT f.id, a.path AS "from", b.path AS "to", 'gone' IN (a.state, b.state) AS gone, retired
     FROM fragments AS f JOIN resonances ON fragment_id = f.id
     JOIN notes AS a ON a.id = from_note JOIN notes AS b ON b.id = to_note
     WHERE f.folder_id = @folderId AND verdict IS NULL AND retired IS NOT 'faded'`,
    { folderId },
  );
}

export function setRetired(journal: Journal, id: number, retired: Retirement | null): void {
  execute(journal, 'UPDATE fragments SET retired = @retired WHERE id = @id', { id, retired });
}
