import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { until } from './wait.ts';

/** Looks into a data folder's journal from outside, as another process would. Empty until there is one. */
export function query<Row>(home: string, sql: string) {
  const file = join(home, 'journal.sqlite');
  if (!existsSync(file)) return [];
  const journal = new Database(file, { timeout: 15_000 });
  try {
    if (journal.pragma('user_version', { simple: true }) === 0) return [];
    const statement = journal.prepare<[], Row>(sql);
    return statement.reader ? statement.all() : (statement.run(), []);
  } finally {
    journal.close();
  }
}

export const episodesIn = (home: string) =>
  query<{ trigger: string; atMs: number }>(home, 'SELECT trigger, at_ms AS atMs FROM episodes ORDER BY id');

export const runsIn = (home: string) =>
  query<{ name: string; outcome: string; reason: string | null }>(home, 'SELECT * FROM runs ORDER BY id');

/** Waits until the loop has polled for the first time. */
export const firstPoll = (home: string) =>
  until('the first poll', () => query(home, 'SELECT 1 FROM schedule').length);

export const dreamsDone = (home: string, count = 1) =>
  until(`${count} dreams`, () => runsIn(home).filter(({ outcome }) => outcome === 'done').length >= count);
