import { z } from 'zod';
import { execute, flagColumn, FRAGMENT_IN_VIEW, selectAll, type Journal } from '../sql.ts';
import { PAIR_COLUMNS, pairRow } from './pairs.ts';
import { TRAIT_COLUMNS } from './resonances.ts';
import { traitsSchema } from '../../contract/resonance.ts';

/** Episodes find more than mornings show. Keeping only the best bounds the cost of every morning, for years. */
const WAITING_PER_LANE = 300;
/** An unanswered pair rests this long before its one return, which lapses after four times as long. */
const REST_DAYS = 7;

const candidateRow = traitsSchema
  .extend({
    id: z.number(),
    score: z.number(),
    fromId: z.number(),
    toId: z.number(),
    isAcross: flagColumn,
    culled: flagColumn,
    deferred: flagColumn,
  })
  .transform(({ id, score, fromId, toId, isAcross, culled, deferred, ...traits }) => ({
    id,
    score,
    isAcross,
    culled,
    deferred,
    notes: [fromId, toId] as const,
    traits,
  }));

/** A stored pair as a morning weighs it. `deferred` means that the user said "later" when it was last shown. */
export type StoredCandidate = z.infer<typeof candidateRow>;

const FROM_PAIRS = `
  FROM visible_fragments AS f JOIN resonances ON resonances.fragment_id = f.id
  JOIN notes AS a ON a.id = from_note JOIN notes AS b ON b.id = to_note`;

const SELECT_CANDIDATES = `
  SELECT f.id, score, ${TRAIT_COLUMNS},
    a.id AS fromId, b.id AS toId, a.folder_id <> b.folder_id AS isAcross,
    EXISTS (SELECT 1 FROM opinions WHERE fragment_id = f.id AND NOT keep) AS culled,
    coalesce((SELECT later FROM showings WHERE fragment_id = f.id ORDER BY id DESC LIMIT 1), 0) AS deferred
  ${FROM_PAIRS}`;

/** A condition on `f`: the user said "later" on a morning before `@date`, and it has not been shown since. */
export const IS_DEFERRED = `(SELECT later AND date < @date FROM showings WHERE fragment_id = f.id ORDER BY id DESC LIMIT 1)`;

/**
 * The floor's pairs that may go on the morning of `@date`. An unanswered one returns once, and only to a user who gives
 * verdicts: for somebody who just reads, no answer does not mean unread.
 */
const IS_WAITING = `
  found_by <> 'writing' AND verdict IS NULL AND retired IS NULL AND ${FRAGMENT_IN_VIEW} AND a.state = 'present' AND b.state = 'present'
  AND f.folder_id IN (SELECT id FROM folders WHERE problem IS NULL)
  AND (f.id NOT IN (SELECT fragment_id FROM showings) OR ${IS_DEFERRED}
    OR EXISTS (SELECT 1 FROM fragments WHERE verdict IS NOT NULL) AND (
      SELECT sum(NOT later) = 1
        AND max(date) BETWEEN date(@date, '-${4 * REST_DAYS} days') AND date(@date, '-${REST_DAYS} days')
      FROM showings WHERE fragment_id = f.id))`;

export function waitingPairs(journal: Journal, folders: readonly string[], date: string): StoredCandidate[] {
  const sql = `${SELECT_CANDIDATES} WHERE ${IS_WAITING} ORDER BY score DESC, f.id`;
  return selectAll(journal, candidateRow, sql, { folders, date });
}

const stockRow = pairRow.extend({ lane: traitsSchema.shape.lane });

/** The same pairs with only what an episode needs, which reads them all each time. */
export function waitingStock(
  journal: Journal,
  folders: readonly string[],
  date: string,
): z.infer<typeof stockRow>[] {
  const sql = `SELECT ${PAIR_COLUMNS}, lane ${FROM_PAIRS} WHERE ${IS_WAITING}`;
  return selectAll(journal, stockRow, sql, { folders, date });
}

const versionRow = pairRow.extend({ id: z.number(), version: z.string() });

/** The same pairs with the version of the notes that each was scored against. */
export function waitingVersions(
  journal: Journal,
  folders: readonly string[],
  date: string,
): z.infer<typeof versionRow>[] {
  const sql = `SELECT f.id, folder_version AS version, ${PAIR_COLUMNS} ${FROM_PAIRS} WHERE ${IS_WAITING}`;
  return selectAll(journal, versionRow, sql, { folders, date });
}

/** The resonances among `ids`. */
export function candidatesById(journal: Journal, ids: readonly number[]): StoredCandidate[] {
  const sql = `${SELECT_CANDIDATES} WHERE f.id IN (SELECT value FROM json_each(@ids))`;
  return selectAll(journal, candidateRow, sql, { ids });
}

/** Keeps the best of each lane waiting. The rest fade, and come back when there is room again. `joined` folders share one limit. */
export function limitWaitingPairs(journal: Journal, joined: readonly number[]): void {
  execute(
    journal,
    `UPDATE fragments SET retired = fate FROM (
       SELECT id, retired AS before,
         iif(row_number() OVER (PARTITION BY iif(folder_id IN (SELECT value FROM json_each(@joined)), 0, folder_id), lane
           ORDER BY score DESC, id) > ${WAITING_PER_LANE}, 'faded', NULL) AS fate
       FROM fragments JOIN resonances ON fragment_id = id
       WHERE found_by <> 'writing' AND verdict IS NULL AND (retired IS NULL OR retired = 'faded' AND NOT is_weak)
         AND id NOT IN (SELECT fragment_id FROM showings)
     ) AS ranked WHERE fragments.id = ranked.id AND fate IS NOT before`,
    { joined },
  );
}
