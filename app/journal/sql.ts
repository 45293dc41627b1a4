import { z } from 'zod';
import type { Journal } from './open.ts';

/** Named parameters. A list is passed as JSON, for `json_each`; a boolean as 0 or 1. */
export type Parameters = Readonly<
  Record<string, string | number | boolean | null | readonly (string | number)[]>
>;

function bind(parameters: Parameters): Record<string, string | number | null> {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, value]) => {
      if (typeof value === 'boolean') return [name, Number(value)];
      return [name, typeof value === 'object' && value !== null ? JSON.stringify(value) : value];
    }),
  );
}

export function selectAll<T>(
  journal: Journal,
  row: z.ZodType<T>,
  sql: string,
  parameters: Parameters = {},
): T[] {
  return journal
    .prepare(sql)
    .all(bind(parameters))
    .map((found) => row.parse(found));
}

export function selectOne<T>(
  journal: Journal,
  row: z.ZodType<T>,
  sql: string,
  parameters: Parameters = {},
): T | null {
  const found = journal.prepare(sql).get(bind(parameters));
  return found === undefined ? null : row.parse(found);
}

/** The first column of each row, which must be a number. */
export function selectNumbers(journal: Journal, sql: string, parameters: Parameters = {}): number[] {
  return z.array(z.number()).parse(journal.prepare(sql).pluck().all(bind(parameters)));
}

/** Gives the number of rows changed. */
export function execute(journal: Journal, sql: string, parameters: Parameters = {}): number {
  return journal.prepare(sql).run(bind(parameters)).changes;
}

/** Gives the new row's id. */
export function insert(journal: Journal, sql: string, parameters: Parameters): number {
  return Number(journal.prepare(sql).run(bind(parameters)).lastInsertRowid);
}

export const flagColumn = z.number().transform(Boolean);

export function jsonColumn<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);
}

/** A condition on a `folder` column, for a query that is given `folders`. */
export const IN_VIEW = 'folder IN (SELECT value FROM json_each(@folders))';
