import { z } from 'zod';
import {
  ideaFragmentSchema,
  noteRefSchema,
  resonanceFragmentSchema,
  type Fragment,
  type NoteRef,
  type ResonanceFragment,
} from '../../contract/fragment.ts';
import { quoteSchema, reasonsSchema, type Quote } from '../../contract/resonance.ts';
import { roleSchema } from '../notes/citations.ts';
import { IN_VIEW, insert, jsonColumn, selectAll, selectNumbers, type Journal } from '../sql.ts';

const noteRow = noteRefSchema.extend({ role: roleSchema, quote: quoteSchema.nullable() });
type NoteRow = z.infer<typeof noteRow>;

const { opinion, written } = resonanceFragmentSchema.shape;
const shared = { notes: jsonColumn(z.array(noteRow)), written: jsonColumn(written).nullable() };

const fragmentRow = z.discriminatedUnion('kind', [
  resonanceFragmentSchema
    .omit({ from: true, to: true, path: true, fromNote: true, toNote: true, pathNotes: true, receipts: true })
    .extend({ ...shared, reasons: jsonColumn(reasonsSchema), opinion: jsonColumn(opinion).nullable() }),
  ideaFragmentSchema.omit({ sources: true }).extend(shared),
]);

const SELECT_FRAGMENTS = `
  SELECT f.id, kind, folder, created_ms AS createdMs, score, verdict, dismissed_as AS dismissedAs, remark, retired,
    lane, reasons, ideas.text, ideas.model, provenance, confidence, marker,
    (SELECT json_object('model', model, 'keep', json(iif(keep, 'true', 'false')), 'sentence', sentence)
       FROM visible_opinions WHERE fragment_id = f.id) AS opinion,
    (SELECT json_object('path', coalesce(notes.path, changes.path), 'text', changes.text)
       FROM edits JOIN changes ON edit_id = edits.id LEFT JOIN notes ON notes.id = note_id
       WHERE fragment_id = f.id AND edits.state <> 'writing' AND is_present ORDER BY edits.id DESC, changes.id) AS written,
    (SELECT json_group_array(
         json_object('id', notes.id, 'path', path, 'title', title, 'role', role, 'quote', json(quote)) ORDER BY citations.id)
       FROM citations JOIN notes ON notes.id = note_id WHERE fragment_id = f.id) AS notes
  FROM json_each(@ids) AS wanted
  CROSS JOIN visible_fragments AS f ON f.id = wanted.value
  LEFT JOIN resonances ON resonances.fragment_id = f.id
  LEFT JOIN ideas ON ideas.fragment_id = f.id
  ORDER BY wanted.key`;

function refOf({ id, path, title }: NoteRow): NoteRef {
  return { id, path, title };
}

function quoteOf({ quote }: NoteRow): Quote {
  return quote ?? { text: '', line: 1, marks: [], gone: true };
}

function fragmentOf({ notes, ...row }: z.infer<typeof fragmentRow>): Fragment {
  const inRole = (role: NoteRow['role']): NoteRow[] => notes.filter((note) => note.role === role);
  if (row.kind !== 'resonance') {
    const sources = inRole('source').map((note) => ({
      note: refOf(note),
      quote: quoteOf(note).text,
      gone: quoteOf(note).gone,
    }));
    return { ...row, sources };
  }
  const [[from], [to]] = [inRole('from'), inRole('to')];
  if (!from || !to) throw new Error(`Resonance ${row.id} lacks one of its notes.`);
  const { reasons, ...rest } = row;
  const pathNotes = inRole('path').map(refOf);
  const hops = inRole('hop').map((hop, at) => ({ ...quoteOf(hop), forward: hop.id === pathNotes[at]?.id }));
  return {
    ...rest,
    from: from.path,
    to: to.path,
    path: pathNotes.map((note) => note.path),
    fromNote: refOf(from),
    toNote: refOf(to),
    pathNotes,
    receipts: { ...reasons, fromQuote: quoteOf(from), toQuote: quoteOf(to), hops },
  };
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
