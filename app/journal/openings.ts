import { type Opening, openingSchema } from '../contract/cycle.ts';
import type { Journal } from './open.ts';
import { IN_VIEW, selectOne } from './sql.ts';

const SELECT_OPENINGS = `
  SELECT text, iif(provenance = 'model', model, NULL) AS model, path AS folder,
    EXISTS (SELECT 1 FROM thought_sources WHERE thought_id = t.id) AS has_ideas
  FROM visible_thoughts AS t JOIN cycles ON cycles.id = cycle_id JOIN folders ON folders.id = folder_id
  WHERE kind = 'opening'`;

export function openingOf(journal: Journal, cycleId: number): Opening | null {
  return selectOne(journal, openingSchema, `${SELECT_OPENINGS} AND cycle_id = @cycleId`, { cycleId });
}

/**
 * An opening goes with its ideas, to whichever morning first shows one of them.
 * That of a cycle which found none goes to the date on which it was written.
 */
export function openingOn(journal: Journal, folders: readonly string[], date: string): Opening | null {
  return selectOne(
    journal,
    openingSchema,
    `${SELECT_OPENINGS} AND ${IN_VIEW} AND @date = iif(
       has_ideas,
       (SELECT min(showings.date) FROM thoughts JOIN showings USING (fragment_id) WHERE cycle_id = t.cycle_id),
       date(created_ms / 1000, 'unixepoch', 'localtime'))
     ORDER BY has_ideas DESC, t.id DESC LIMIT 1`,
    { folders, date },
  );
}
