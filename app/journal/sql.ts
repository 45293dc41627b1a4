import type { Database, Statement } from 'better-sqlite3';
import { z } from 'zod';

export type Journal = Database;

/** Named parameters. A list is passed as JSON, for `json_each`; a boolean as 0 or 1. */
type Parameters = Readonly<
  Record<string, string | number | boolean | null | Buffer | readonly (string | number)[]>
>;

const numbers = z.array(z.number());
const statements = new WeakMap<Journal, Map<string, Statement>>();

/** Compiling a query costs more than running it. Values are always parameters, so the queries are few. */
function prepared(journal: Journal, sql: string): Statement {
  const known = statements.get(journal) ?? new Map<string, Statement>();
  const statement = known.get(sql) ?? journal.prepare(sql);
  statements.set(journal, known.set(sql, statement));
  return statement;
}

function bind(parameters: Parameters): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(parameters).map(([name, value]) => {
      if (typeof value === 'boolean') return [name, Number(value)];
      return [name, Array.isArray(value) ? JSON.stringify(value) : value];
    }),
  );
}

export function selectAll<T>(
  journal: Journal,
  row: z.ZodType<T>,
  sql: string,
  parameters: Parameters = {},
): T[] {
  return prepared(journal, sql)
    .all(bind(parameters))
    .map((found) => row.parse(found));
}

export function selectOne<T>(
  journal: Journal,
  row: z.ZodType<T>,
  sql: string,
  parameters: Parameters = {},
): T | null {
  const found = prepared(journal, sql).get(bind(parameters));
  return found === undefined ? null : row.parse(found);
}

/** The first column of each row, which must be a number. */
export function selectNumbers(journal: Journal, sql: string, parameters: Parameters = {}): number[] {
  const statement = prepared(journal, sql).pluck();
  try {
    return numbers.parse(statement.all(bind(parameters)));
  } finally {
    // The statement is shared, and its next user may want whole rows.
    statement.pluck(false);
  }
}

/** Gives the number of rows changed. */
export function execute(journal: Journal, sql: string, parameters: Parameters = {}): number {
  return prepared(journal, sql).run(bind(parameters)).changes;
}

/** Gives the new row's id. */
export function insert(journal: Journal, sql: string, parameters: Parameters): number {
  return Number(prepared(journal, sql).run(bind(parameters)).lastInsertRowid);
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

/** The same for a fragment `f`, whose notes may lie in other folders than its own. */
export const FRAGMENT_IN_VIEW = `${IN_VIEW} AND f.id NOT IN (
  SELECT fragment_id FROM folders CROSS JOIN notes ON folder_id = folders.id CROSS JOIN citations ON note_id = notes.id
  WHERE folders.path NOT IN (SELECT value FROM json_each(@folders)) AND fragment_id IS NOT NULL)`;

/** Takes the write lock at once, so that what `work` reads is still true when it writes. */
export function transact<T>(journal: Journal, work: () => T): T {
  return journal.transaction(work).immediate();
}

/** For a write that need not outlast a power cut, and so does not wait for the disk. Not inside a transaction. */
export function withoutSync(journal: Journal, write: () => void): void {
  const level = z.number().parse(journal.pragma('synchronous', { simple: true }));
  journal.pragma('synchronous = NORMAL');
  try {
    write();
  } finally {
    journal.pragma(`synchronous = ${level}`);
  }
}
