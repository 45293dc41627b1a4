import { z } from 'zod';
import { type Opening, openingSchema, plainOpening } from '../contract/cycle.ts';
import type { Journal } from './open.ts';
import { IN_VIEW, jsonColumn, selectOne } from './sql.ts';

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
