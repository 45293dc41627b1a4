import { z } from 'zod';
import type { PassageTimes } from '../../contract/fragment.ts';
import type { Resonance } from '../../contract/resonance.ts';
import { addEpisode } from '../cards/episodes.ts';
import { addResonance, setRetired, updateResonance, type FolderIdentity } from '../cards/resonances.ts';
import { execute, selectAll, selectNumbers, selectOne, type Journal } from '../sql.ts';

const markRow = z.object({ date: z.string().nullable(), untilMs: z.number() });
type WritingMark = z.infer<typeof markRow>;

export function writingMarkOf(journal: Journal, folderId: number): WritingMark | null {
  const sql = 'SELECT date, until_ms AS untilMs FROM writing_marks WHERE folder_id = @folderId';
  return selectOne(journal, markRow, sql, { folderId });
}

export function setWritingMark(journal: Journal, folderId: number, { date, untilMs }: WritingMark): void {
  execute(journal, 'REPLACE INTO writing_marks VALUES (@folderId, @date, @untilMs, 0)', {
    folderId,
    date,
    untilMs,
  });
}

/** Says how many answers there are to what was written since `untilMs`, unless a morning has moved that mark. */
export function setExpectedAnswers(journal: Journal, folderId: number, untilMs: number, count: number): void {
  execute(
    journal,
    `INSERT INTO writing_marks VALUES (@folderId, NULL, @untilMs, @count)
     ON CONFLICT DO UPDATE SET expected = @count WHERE until_ms = @untilMs AND expected <> @count`,
    { folderId, untilMs, count },
  );
}

export function countExpectedAnswers(journal: Journal, folders: readonly string[]): number {
  const sql = `SELECT total(expected) FROM writing_marks JOIN folders ON folders.id = folder_id
    WHERE path IN (SELECT value FROM json_each(@folders))`;
  return selectNumbers(journal, sql, { folders })[0] ?? 0;
}

/** The resonances that the user has neither seen in a morning nor judged. */
const UNSEEN = `resonances JOIN fragments ON fragments.id = fragment_id
  WHERE verdict IS NULL AND fragment_id NOT IN (SELECT fragment_id FROM showings)`;

/** The notes that the user has met beside this one, also on a card that is forgotten by now. */
export function partnersMet(journal: Journal, folderId: number, path: string): string[] {
  return selectAll(
    journal,
    z.object({ path: z.string() }),
    `WITH own AS (SELECT id FROM notes WHERE folder_id = @folderId AND path = @path AND state <> 'gone'),
       met AS (SELECT low_note, high_note FROM pairs WHERE low_note IN own OR high_note IN own
         EXCEPT SELECT min(from_note, to_note), max(from_note, to_note) FROM ${UNSEEN}
           AND fragment_id IN (SELECT fragment_id FROM citations WHERE note_id IN own))
     SELECT path FROM met JOIN notes ON id = iif(low_note IN own, high_note, low_note)`,
    { folderId, path },
  ).map((other) => other.path);
}

export interface WritingPair extends Resonance {
  readonly times: PassageTimes;
}

const JOINS_THEM = 'from_note IN (@from, @to) AND to_note IN (@from, @to)';

/**
 * Gives the id of the pair's card. One that the floor has found, and the user has not seen, becomes this answer;
 * one that they have seen stays as it is. Null if its card is forgotten.
 */
export function saveWritingPair(
  journal: Journal,
  folder: FolderIdentity,
  pair: WritingPair,
  atMs: number,
): number | null {
  const ends = { from: folder.noteId(pair.from), to: folder.noteId(pair.to) };
  const [stored] = selectNumbers(journal, `SELECT fragment_id FROM resonances WHERE ${JOINS_THEM}`, ends);
  // Its episode counts toward neither the cooldown nor the daily cap.
  const id =
    stored ?? addResonance(journal, { id: addEpisode(journal, 'asked', atMs, true), atMs }, folder, pair);
  if (id === null) return null;
  if (stored !== undefined) {
    const sql = `UPDATE resonances SET from_note = @from, to_note = @to, is_weak = 0
      WHERE fragment_id = @id AND fragment_id IN (SELECT fragment_id FROM ${UNSEEN})`;
    if (execute(journal, sql, { id, ...ends }) === 0) return id;
    setRetired(journal, id, null);
    updateResonance(journal, id, folder, pair);
  }
  execute(journal, 'REPLACE INTO passage_times VALUES (@id, @fromMs, @toMs)', { id, ...pair.times });
  return id;
}
