import { z } from 'zod';
import {
  ideaFragmentSchema,
  noteRefSchema,
  resonanceFragmentSchema,
  type Fragment,
  type NoteRef,
  type ResonanceFragment,
} from '../contract/fragment.ts';
import type { Journal } from './open.ts';
import { IN_VIEW, insert, jsonColumn, selectAll, selectNumbers } from './sql.ts';

const noteRow = noteRefSchema.extend({ role: z.string(), quote: z.string().nullable() });
type NoteRow = z.infer<typeof noteRow>;

const { receipts, opinion, written } = resonanceFragmentSchema.shape;
const shared = { notes: jsonColumn(z.array(noteRow)), written: jsonColumn(written).nullable() };

const fragmentRow = z.discriminatedUnion('kind', [
  resonanceFragmentSchema
    .omit({ from: true, to: true, path: true, fromNote: true, toNote: true, pathNotes: true })
    .extend({ ...shared, receipts: jsonColumn(receipts), opinion: jsonColumn(opinion).nullable() }),
  ideaFragmentSchema.omit({ sources: true }).extend(shared),
]);

const SELECT_FRAGMENTS = `
  SELECT f.id, kind, folder, created_ms AS createdMs, score, verdict, dismissed_as AS dismissedAs, remark, retired,
    lane, receipts, ideas.text, ideas.model, provenance, confidence, marker,
    (SELECT json_object('model', model, 'keep', json(iif(keep, 'true', 'false')), 'sentence', sentence)
       FROM opinions WHERE fragment_id = f.id) AS opinion,
    (SELECT json_object('path', coalesce(notes.path, writes.path), 'text', writes.text)
       FROM writes LEFT JOIN notes ON notes.id = note_id
       WHERE fragment_id = f.id AND writes.state <> 'writing') AS written,
    (SELECT json_group_array(
         json_object('id', notes.id, 'path', path, 'title', title, 'role', role, 'quote', quote) ORDER BY position)
       FROM fragment_notes JOIN notes ON notes.id = note_id WHERE fragment_id = f.id) AS notes
  FROM json_each(@ids) AS wanted
  CROSS JOIN visible_fragments AS f ON f.id = wanted.value
  LEFT JOIN resonances ON resonances.fragment_id = f.id
  LEFT JOIN ideas ON ideas.fragment_id = f.id
  ORDER BY wanted.key`;

function refOf({ id, path, title }: NoteRow): NoteRef {
  return { id, path, title };
}

function fragmentOf({ notes, ...row }: z.infer<typeof fragmentRow>): Fragment {
  const inRole = (role: string): NoteRow[] => notes.filter((note) => note.role === role);
  if (row.kind !== 'resonance') {
    return {
      ...row,
      sources: inRole('source').map((note) => ({ note: refOf(note), quote: note.quote ?? '' })),
    };
  }
  const [fromNote, toNote] = inRole('end').map(refOf);
  if (!fromNote || !toNote) throw new Error(`Resonance ${row.id} lacks one of its notes.`);
  const pathNotes = inRole('path').map(refOf);
  const path = pathNotes.map((note) => note.path);
  return { ...row, from: fromNote.path, to: toNote.path, path, fromNote, toNote, pathNotes };
}

/** The one way to read fragments, in the order asked. Those derived from a hidden note are left out. */
export function readFragments(journal: Journal, ids: readonly number[]): Fragment[] {
  return selectAll(journal, fragmentRow, SELECT_FRAGMENTS, { ids }).map(fragmentOf);
}

export function readResonances(journal: Journal, ids: readonly number[]): ResonanceFragment[] {
  return readFragments(journal, ids).filter((fragment) => fragment.kind === 'resonance');
}

/** Oldest first. */
export function allFragmentIds(journal: Journal, folders: readonly string[]): number[] {
  return selectNumbers(journal, `SELECT id FROM visible_fragments WHERE ${IN_VIEW} ORDER BY id`, { folders });
}

/** Newest verdict first. */
export function promotedIds(journal: Journal, folders: readonly string[]): number[] {
  return selectNumbers(
    journal,
    `SELECT id FROM visible_fragments WHERE verdict = 'promoted' AND ${IN_VIEW} ORDER BY judged_ms DESC, id DESC`,
    { folders },
  );
}

export function addFragment(
  journal: Journal,
  fragment: Pick<Fragment, 'kind' | 'createdMs' | 'score'> & { readonly folderId: number },
): number {
  const { kind, folderId, createdMs, score } = fragment;
  return insert(
    journal,
    'INSERT INTO fragments (kind, folder_id, created_ms, score) VALUES (@kind, @folderId, @createdMs, @score)',
    { kind, folderId, createdMs, score },
  );
}

export function addFragmentNotes(
  journal: Journal,
  id: number,
  role: 'end' | 'path' | 'named' | 'source',
  notes: readonly { readonly noteId: number; readonly quote?: string }[],
): void {
  for (const [position, { noteId, quote = null }] of notes.entries()) {
    insert(journal, 'INSERT INTO fragment_notes VALUES (@id, @role, @position, @noteId, @quote)', {
      id,
      role,
      position,
      noteId,
      quote,
    });
  }
}
