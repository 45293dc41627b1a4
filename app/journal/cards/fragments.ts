import { z } from 'zod';
import {
  cardNoteSchema,
  fragmentSchema,
  type Fragment,
  type IdeaFragment,
  type ResonanceFragment,
} from '../../contract/fragment.ts';
import {
  FRAGMENT_IN_VIEW,
  insert,
  jsonColumn,
  selectAll,
  selectNumbers,
  selectOne,
  type Journal,
} from '../sql.ts';
import { checkOf } from './checks.ts';
import { kindColumn, STORAGE } from './kinds.ts';

const commonRow = z.looseObject({
  id: z.number(),
  kind: kindColumn,
  notes: jsonColumn(z.unknown()),
  written: jsonColumn(z.unknown()).nullable(),
});

/** The last column and the rest of a query for the fragments of `@ids`. */
const NOTES_OF_WANTED = `
    (SELECT json_group_array(json_object('id', notes.id, 'folder', folders.path, 'path', notes.path, 'title', title,
         'role', role, 'quote', json(quote)) ORDER BY citations.id)
       FROM citations JOIN notes ON notes.id = note_id JOIN folders ON folders.id = notes.folder_id
       WHERE fragment_id = f.id AND role <> 'named') AS notes
  FROM json_each(@ids) AS wanted CROSS JOIN visible_fragments AS f ON f.id = wanted.value
  ORDER BY wanted.key`;

const SELECT_FRAGMENTS = `
  SELECT f.id, kind, folder, created_ms AS createdMs, score, verdict, dismissed_as AS dismissedAs, remark, retired,
    (SELECT json_object('path', coalesce(notes.path, changes.path), 'text', changes.text)
       FROM edits JOIN changes ON edit_id = edits.id LEFT JOIN notes ON notes.id = note_id
       WHERE fragment_id = f.id AND edits.state <> 'writing' AND is_present ORDER BY edits.id DESC, changes.id) AS written,
    ${NOTES_OF_WANTED}`;

/** The one way to read fragments, in the order asked. Those derived from a hidden note are left out. */
export function readFragments(journal: Journal, ids: readonly number[]): Fragment[] {
  return selectAll(journal, commonRow, SELECT_FRAGMENTS, { ids }).map((common) => {
    const { row, details } = STORAGE[common.kind];
    const fragment = fragmentSchema.parse({
      ...common,
      ...selectOne(journal, row, details, { id: common.id }),
    });
    const check = checkOf(journal, fragment);
    return check ? { ...fragment, check } : fragment;
  });
}

const notesRow = z.object({ notes: jsonColumn(z.array(cardNoteSchema)) });

/** Only their notes, which takes a fraction of the time. */
export function readCardNotes(journal: Journal, ids: readonly number[]): Pick<Fragment, 'notes'>[] {
  return selectAll(journal, notesRow, `SELECT ${NOTES_OF_WANTED}`, { ids });
}

export function readResonances(journal: Journal, ids: readonly number[]): ResonanceFragment[] {
  return readFragments(journal, ids).filter((fragment) => fragment.kind === 'resonance');
}

export function readIdeas(journal: Journal, ids: readonly number[]): IdeaFragment[] {
  return readFragments(journal, ids).flatMap((each) =>
    each.kind === 'glimpse' || each.kind === 'hypothesis' ? each : [],
  );
}

/** Oldest first. */
export function allFragmentIds(journal: Journal, folders: readonly string[]): number[] {
  return selectNumbers(
    journal,
    `SELECT id FROM visible_fragments AS f WHERE ${FRAGMENT_IN_VIEW} ORDER BY id`,
    { folders },
  );
}

/** Newest verdict first. */
export function promotedIds(journal: Journal, folders: readonly string[]): number[] {
  return selectNumbers(
    journal,
    `SELECT id FROM visible_fragments AS f WHERE verdict = 'promoted' AND ${FRAGMENT_IN_VIEW} ORDER BY judged_ms DESC, id DESC`,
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
