import { z } from 'zod';
import { quotesSchema, type Quotes } from '../../contract/resonance.ts';
import { kindColumn } from '../cards/kinds.ts';
import {
  execute,
  flagColumn,
  FRAGMENT_IN_VIEW,
  jsonColumn,
  selectAll,
  selectNumbers,
  selectOne,
  type Journal,
} from '../sql.ts';

/** The span of mornings in which a note's appearances are limited. */
const MORNINGS_COUNTED = 30;
/** A condition on `date`: one of the mornings that, with that of `@date`, make up the span. */
const IS_RECENT = `date IN (SELECT date FROM mornings WHERE date < @date ORDER BY date DESC LIMIT ${MORNINGS_COUNTED - 1})`;

/** Null if the morning has not been assembled. */
export function extraPlacesOn(journal: Journal, date: string): number | null {
  return selectNumbers(journal, 'SELECT extra_places FROM mornings WHERE date = @date', { date })[0] ?? null;
}

export function startMorning(journal: Journal, date: string, addedPlaces: number): void {
  execute(
    journal,
    `INSERT INTO mornings VALUES (@date, @addedPlaces)
     ON CONFLICT DO UPDATE SET extra_places = extra_places + @addedPlaces WHERE @addedPlaces > 0`,
    { date, addedPlaces },
  );
}

export function addShowings(journal: Journal, date: string, ids: readonly number[]): void {
  const sql =
    'INSERT INTO showings (date, fragment_id) SELECT @date, value FROM json_each(@ids) ORDER BY key';
  execute(journal, sql, { date, ids });
}

const cardRow = z.object({ id: z.number(), kind: kindColumn, later: flagColumn, judged: flagColumn });
export type Card = z.infer<typeof cardRow>;

const ON_SHOW = `showings JOIN visible_fragments AS f ON f.id = fragment_id
  AND ${FRAGMENT_IN_VIEW} AND (retired IS NULL OR verdict IS NOT NULL)`;

/** A morning's cards, in the order that they were added. One that retired without a verdict gives up its place. */
export function cardsOn(journal: Journal, folders: readonly string[], date: string): Card[] {
  return selectAll(
    journal,
    cardRow,
    `SELECT f.id, kind, later AND verdict IS NULL AS later, verdict IS NOT NULL AS judged
     FROM ${ON_SHOW} WHERE date = @date ORDER BY showings.id`,
    { folders, date },
  );
}

const returnedRow = z.object({ id: z.number(), date: z.string() });

/** The cards of a morning that were put off when they were last shown, and the date of that. */
export function returnedOn(journal: Journal, date: string): z.infer<typeof returnedRow>[] {
  return selectAll(
    journal,
    returnedRow,
    `SELECT shown.fragment_id AS id, earlier.date FROM showings AS shown JOIN showings AS earlier
       ON earlier.id = (SELECT max(id) FROM showings WHERE fragment_id = shown.fragment_id AND id < shown.id)
     WHERE shown.date = @date AND earlier.later`,
    { date },
  );
}

const showingCountRow = z.object({
  id: z.number(),
  folderId: z.number(),
  path: z.string(),
  times: z.number(),
});

/** How often each note was one of a pair in the recent mornings before `date`. */
export function recentShowings(journal: Journal, date: string): z.infer<typeof showingCountRow>[] {
  return selectAll(
    journal,
    showingCountRow,
    `SELECT notes.id, folder_id AS folderId, path, count(*) AS times
     FROM showings JOIN citations USING (fragment_id) JOIN notes ON notes.id = note_id
     WHERE role IN ('from', 'to') AND ${IS_RECENT}
     GROUP BY notes.id`,
    { date },
  );
}

const quotesRow = z.object({ quotes: jsonColumn(quotesSchema) }).transform(({ quotes }) => quotes);
const SELECT_QUOTES = `SELECT json_array(json(a.quote), json(b.quote)) AS quotes
  FROM citations AS a JOIN citations AS b USING (fragment_id)`;
const ARE_ENDS = "a.role = 'from' AND b.role = 'to'";

export function recentQuotes(journal: Journal, date: string): Quotes[] {
  const sql = `${SELECT_QUOTES} JOIN showings USING (fragment_id) WHERE ${ARE_ENDS} AND ${IS_RECENT}`;
  return selectAll(journal, quotesRow, sql, { date });
}

export function quotesOf(journal: Journal, id: number): Quotes {
  const quotes = selectOne(journal, quotesRow, `${SELECT_QUOTES} WHERE ${ARE_ENDS} AND fragment_id = @id`, {
    id,
  });
  if (!quotes) throw new Error(`Fragment ${id} is no resonance.`);
  return quotes;
}

const dayRow = z.object({ date: z.string(), shown: z.number(), promoted: z.number() });

export function listMornings(journal: Journal, folders: readonly string[]): z.infer<typeof dayRow>[] {
  return selectAll(
    journal,
    dayRow,
    `SELECT date, count(*) AS shown, sum(verdict IS 'promoted') AS promoted FROM ${ON_SHOW} GROUP BY date ORDER BY date`,
    { folders },
  );
}

/** Marks the fragment's latest showing, and gives that showing's id; null if it was never shown or is marked already. */
export function deferShowing(journal: Journal, fragmentId: number): number | null {
  const sql = `UPDATE showings SET later = 1
    WHERE id = (SELECT max(id) FROM showings WHERE fragment_id = @fragmentId) AND NOT later RETURNING id`;
  return selectNumbers(journal, sql, { fragmentId })[0] ?? null;
}

export function undeferShowing(journal: Journal, id: number): void {
  execute(journal, 'UPDATE showings SET later = 0 WHERE id = @id', { id });
}
