import { z } from 'zod';
import { retirementSchema, type Retirement } from '../../contract/fragment.ts';
import { quoteSchema, reasonsSchema, type Reasons, type Resonance } from '../../contract/resonance.ts';
import { addCitations, citedAsSchema, type Citation } from '../notes/citations.ts';
import { execute, flagColumn, jsonColumn, selectAll, selectNumbers, type Journal } from '../sql.ts';
import { addFragment } from './fragments.ts';
import { addPair, PAIR_COLUMNS, pairRow, WEAK_IDS } from './pairs.ts';
import { indexFragment } from './search.ts';

/** A folder as it was just read. */
export interface FolderIdentity {
  readonly id: number;
  /** Changes whenever one of its notes does, or the ranking. */
  readonly version: () => string;
  readonly noteId: (path: string) => number;
}

export const TRAIT_COLUMNS = 'lane, found_by AS foundBy, evidence_kind AS evidenceKind';

/** Gives the fragment's id, or null if the pair is stored already. One that had become too weak comes back. */
export function addResonance(
  journal: Journal,
  episode: { readonly id: number; readonly atMs: number },
  folder: FolderIdentity,
  resonance: Resonance,
): number | null {
  const [from, to] = [folder.noteId(resonance.from), folder.noteId(resonance.to)];
  if (!addPair(journal, from, to)) return revive(journal, from, to, folder, resonance);
  const { score, traits, receipts } = resonance;
  const id = addFragment(journal, { kind: 'resonance', folderId: folder.id, createdMs: episode.atMs, score });
  execute(
    journal,
    `INSERT INTO resonances VALUES (@id, @episodeId, @from, @to, @lane, @evidenceKind,
       @version, @reasons, NULL, 0, @foundBy)`,
    {
      id,
      episodeId: episode.id,
      from,
      to,
      ...traits,
      version: folder.version(),
      reasons: reasonsColumn(receipts),
    },
  );
  recordSources(journal, id, folder, resonance);
  return id;
}

function revive(
  journal: Journal,
  from: number,
  to: number,
  folder: FolderIdentity,
  resonance: Resonance,
): number | null {
  const [id] = selectNumbers(
    journal,
    `UPDATE resonances SET from_note = @from, to_note = @to, is_weak = 0
     WHERE fragment_id IN (${WEAK_IDS}) AND from_note IN (@from, @to) AND to_note IN (@from, @to) RETURNING fragment_id`,
    { from, to },
  );
  if (id === undefined) return null;
  setRetired(journal, id, null);
  updateResonance(journal, id, folder, resonance);
  return id;
}

export function fadeAsWeak(journal: Journal, id: number): void {
  setRetired(journal, id, 'faded');
  execute(journal, 'UPDATE resonances SET is_weak = 1 WHERE fragment_id = @id', { id });
}

function reasonsColumn({ why, evidence }: Reasons): string {
  return JSON.stringify({ why, evidence });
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
  execute(
    journal,
    'DELETE FROM opinions WHERE fragment_id = @id AND NOT EXISTS (SELECT 1 FROM visible_opinions WHERE fragment_id = @id)',
    { id },
  );
  const updated = execute(
    journal,
    `UPDATE resonances SET lane = @lane, found_by = @foundBy, evidence_kind = @evidenceKind,
       folder_version = @version,
       reasons = @reasons, first_reasons = NULL WHERE fragment_id = @id`,
    { id, ...traits, version: folder.version(), reasons: reasonsColumn(receipts) },
  );
  if (updated === 0) return;
  execute(journal, 'DELETE FROM citations WHERE fragment_id = @id', { id });
  recordSources(journal, id, folder, resonance);
}

function recordSources(journal: Journal, id: number, folder: FolderIdentity, resonance: Resonance): void {
  const { from, to, path, named, receipts } = resonance;
  const cite = (role: Citation['role'], note = '', quote?: Citation['quote']): Citation => ({
    role,
    noteId: folder.noteId(note),
    quote,
  });
  addCitations(journal, { fragmentId: id }, [
    cite('from', from, receipts.fromQuote),
    cite('to', to, receipts.toQuote),
    ...path.map((note) => cite('path', note)),
    ...receipts.hops.map(({ forward, ...quote }, at) => cite('hop', path[forward ? at : at + 1], quote)),
    ...named.map((note) => cite('named', note)),
  ]);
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
    `SELECT f.id, ${PAIR_COLUMNS}, 'gone' IN (a.state, b.state) AS gone, retired
     FROM fragments AS f JOIN resonances ON fragment_id = f.id
     JOIN notes AS a ON a.id = from_note JOIN notes AS b ON b.id = to_note
     WHERE f.folder_id = @folderId AND verdict IS NULL AND retired IS NOT 'faded'`,
    { folderId },
  );
}

export function setRetired(journal: Journal, id: number, retired: Retirement | null): void {
  execute(journal, 'UPDATE fragments SET retired = @retired WHERE id = @id', { id, retired });
}

const groundsRow = z.object({
  id: z.number(),
  /** As they were found. */
  reasons: jsonColumn(reasonsSchema),
  opinion: z.string().nullable(),
  notes: jsonColumn(
    z.array(
      z.object({
        id: z.number(),
        role: citedAsSchema,
        title: z.string(),
        quote: quoteSchema.nullable(),
        isEdited: flagColumn,
      }),
    ),
  ),
});
type Grounds = z.infer<typeof groundsRow>;

/** What each resonance that cites one of these notes says, and what it rests on. Hidden ones are among them. */
export function groundsCiting(journal: Journal, noteIds: readonly number[]): Grounds[] {
  return selectAll(
    journal,
    groundsRow,
    `SELECT r.fragment_id AS id, coalesce(first_reasons, reasons) AS reasons, sentence AS opinion,
       (SELECT json_group_array(json_object('id', note_id, 'role', role, 'title', title, 'quote', json(quote),
            'isEdited', first_quote IS NOT NULL))
          FROM citations JOIN notes ON notes.id = note_id WHERE fragment_id = r.fragment_id) AS notes
     FROM resonances AS r LEFT JOIN opinions USING (fragment_id)
     WHERE r.fragment_id IN (SELECT fragment_id FROM citations WHERE note_id IN (SELECT value FROM json_each(@noteIds)))`,
    { noteIds },
  );
}

/** Shows `reasons` in place of those that were found or, given null, those again. Says whether that is a change. */
export function setReasons(journal: Journal, id: number, reasons: Reasons | null): boolean {
  const sql =
    reasons === null
      ? `UPDATE resonances SET reasons = first_reasons, first_reasons = NULL
         WHERE fragment_id = @id AND first_reasons IS NOT NULL`
      : `UPDATE resonances SET reasons = @reasons, first_reasons = coalesce(first_reasons, reasons)
         WHERE fragment_id = @id AND (reasons <> @reasons OR first_reasons IS NULL)`;
  return execute(journal, sql, { id, reasons: reasons && reasonsColumn(reasons) }) > 0;
}
