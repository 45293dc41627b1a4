import { z } from 'zod';
import { openingSchema, plainOpening, type Opening } from '../../contract/cycle.ts';
import { ideaFragmentSchema } from '../../contract/fragment.ts';
import { moodSchema } from '../../contract/sleep.ts';
import {
  THOUGHT_KINDS,
  THOUGHT_STATES,
  type NewThought,
  type Settlement,
  type Thought,
} from '../../contract/thought.ts';
import { addCitations, type Citation } from '../notes/citations.ts';
import {
  execute,
  flagColumn,
  IN_VIEW,
  insert,
  jsonColumn,
  selectAll,
  selectNumbers,
  selectOne,
  transact,
  type Journal,
} from '../sql.ts';

const thoughtRow = ideaFragmentSchema
  .pick({ id: true, text: true, provenance: true, score: true, marker: true, createdMs: true })
  .extend({
    kind: z.enum(THOUGHT_KINDS),
    state: z.enum(THOUGHT_STATES),
    isTonight: flagColumn,
    isSound: flagColumn,
    isOffered: flagColumn,
    isDismissed: flagColumn,
    mood: jsonColumn(moodSchema.nullable()),
    sources: jsonColumn(z.array(z.object({ path: z.string(), title: z.string(), quote: z.string() }))),
  });

/** The thoughts of one kind in a cycle's folder, oldest first, as that cycle sees them. A quote that has changed since is empty. */
export function thoughtsOf(journal: Journal, cycleId: number, kind: Thought['kind']): Thought[] {
  return selectAll(
    journal,
    thoughtRow,
    `SELECT t.id, t.kind, t.state, t.provenance, t.text, t.score, t.marker, mood, t.created_ms AS createdMs,
       cycle_id = @cycleId AS isTonight, is_sound AS isSound, offered IS 1 AS isOffered,
       verdict IS 'dismissed' AS isDismissed,
       (SELECT json_group_array(json_object('path', path, 'title', title, 
            'quote', iif(first_quote IS NULL, quote ->> '$.text', '')) ORDER BY citations.id)
          FROM citations JOIN notes ON notes.id = note_id WHERE thought_id = t.id AND role = 'source') AS sources
     FROM visible_thoughts AS t JOIN cycles ON cycles.id = cycle_id
     LEFT JOIN fragments ON fragments.id = t.fragment_id LEFT JOIN ideas ON ideas.fragment_id = t.fragment_id
     WHERE t.kind = @kind AND cycles.folder_id = (SELECT folder_id FROM cycles WHERE id = @cycleId)
     ORDER BY t.id`,
    { cycleId, kind },
  );
}

interface StoredThought extends Omit<NewThought, 'sources'> {
  readonly cycleId: number;
  readonly createdMs: number;
  readonly sources: readonly Citation[];
}

export function addThought(journal: Journal, { sources, mood = null, ...thought }: StoredThought): number {
  return transact(journal, () => {
    const id = insert(
      journal,
      `INSERT INTO thoughts (cycle_id, kind, state, provenance, text, mood, created_ms)
       VALUES (@cycleId, @kind, @state, @provenance, @text, @mood, @createdMs)`,
      { ...thought, mood: JSON.stringify(mood) },
    );
    addCitations(journal, { thoughtId: id }, sources);
    return id;
  });
}

export function settleThought(journal: Journal, id: number, settlement: Required<Settlement>): void {
  execute(
    journal,
    'UPDATE thoughts SET state = @state, score = @score, marker = @marker, is_sound = @isSound WHERE id = @id',
    { id, ...settlement },
  );
}

export function linkFragment(journal: Journal, id: number, fragmentId: number): void {
  execute(journal, 'UPDATE thoughts SET fragment_id = @fragmentId WHERE id = @id', { id, fragmentId });
}

export function offerThought(journal: Journal, id: number): void {
  const sql =
    'UPDATE ideas SET offered = 1 WHERE fragment_id = (SELECT fragment_id FROM thoughts WHERE id = @id)';
  execute(journal, sql, { id });
}

/** Lets go of what never became a fragment or an opening. */
export function dropThoughtsBefore(journal: Journal, timeMs: number): void {
  const sql = "DELETE FROM thoughts WHERE created_ms < @timeMs AND fragment_id IS NULL AND kind <> 'opening'";
  execute(journal, sql, { timeMs });
}

/** The paths of the notes that unjudged thoughts quote. */
export function notesAwaitingThought(journal: Journal, folderId: number): string[] {
  return selectAll(
    journal,
    z.object({ path: z.string() }),
    `SELECT DISTINCT path FROM visible_thoughts AS t JOIN citations ON thought_id = t.id AND role = 'source'
     JOIN notes ON notes.id = note_id WHERE folder_id = @folderId AND t.state IN ('raw', 'staged')`,
    { folderId },
  ).map(({ path }) => path);
}

/** The fragments that came of a cycle: those offered to the morning, its other hypotheses, and then its glimpses. */
export function ideaIdsOf(journal: Journal, cycleId: number): number[] {
  return selectNumbers(
    journal,
    `SELECT fragment_id FROM thoughts JOIN ideas USING (fragment_id) WHERE cycle_id = @cycleId
     ORDER BY offered DESC, kind = 'glimpse', score DESC`,
    { cycleId },
  );
}

const openingRow = openingSchema
  .extend({ titles: jsonColumn(z.array(z.string())) })
  .transform(({ text, model, titles }) => ({ text: model === null ? plainOpening(titles) : text, model }));

const SELECT_OPENINGS = `
  SELECT text, iif(provenance = 'model', model, NULL) AS model, path AS folder,
    EXISTS (SELECT 1 FROM citations WHERE thought_id = t.id) AS has_ideas,
    (SELECT json_group_array(title ORDER BY citations.id) FROM citations JOIN notes ON notes.id = note_id
       WHERE thought_id = t.id AND role = 'source') AS titles
  FROM visible_thoughts AS t JOIN cycles ON cycles.id = cycle_id JOIN folders ON folders.id = folder_id
  WHERE kind = 'opening'`;

export function openingOf(journal: Journal, cycleId: number): Opening | null {
  return selectOne(journal, openingRow, `${SELECT_OPENINGS} AND cycle_id = @cycleId`, { cycleId });
}

/**
 * An opening goes with its ideas, to whichever morning first shows one of them.
 * That of a cycle which found none goes to the date on which it was written.
 */
export function openingOn(journal: Journal, folders: readonly string[], date: string): Opening | null {
  return selectOne(
    journal,
    openingRow,
    `${SELECT_OPENINGS} AND ${IN_VIEW} AND @date = iif(
       has_ideas,
       (SELECT min(showings.date) FROM thoughts JOIN showings USING (fragment_id) WHERE cycle_id = t.cycle_id),
       date(created_ms / 1000, 'unixepoch', 'localtime'))
     ORDER BY has_ideas DESC, t.id DESC LIMIT 1`,
    { folders, date },
  );
}
