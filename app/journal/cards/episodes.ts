import { z } from 'zod';
import { localDate, localTime } from '../../contract/dates.ts';
import { execute, insert, jsonColumn, selectAll, selectNumbers, type Journal } from '../sql.ts';

export function addEpisode(journal: Journal, trigger: string, atMs: number, adHoc: boolean): number {
  return insert(
    journal,
    'INSERT INTO episodes (trigger, ad_hoc, at_ms, date, time) VALUES (@trigger, @adHoc, @atMs, @date, @time)',
    {
      trigger,
      adHoc,
      atMs,
      date: localDate(atMs),
      time: localTime(atMs),
    },
  );
}

/** When the latest episode over the chosen folders ran, whoever started it and whatever it found. */
export function lastEpisodeMs(journal: Journal): number | null {
  return (
    selectNumbers(journal, 'SELECT at_ms FROM episodes WHERE NOT ad_hoc ORDER BY id DESC LIMIT 1')[0] ?? null
  );
}

/** The same for the latest that ran while the user was away. */
export function lastIdleEpisodeMs(journal: Journal): number | null {
  const sql = "SELECT at_ms FROM episodes WHERE trigger = 'idle' AND NOT ad_hoc ORDER BY id DESC LIMIT 1";
  return selectNumbers(journal, sql)[0] ?? null;
}

const episodeRow = z.object({ time: z.string(), fragmentIds: jsonColumn(z.array(z.number())) });

/** A day's episodes that found something by chance. */
export function episodesOn(journal: Journal, date: string): z.infer<typeof episodeRow>[] {
  return selectAll(
    journal,
    episodeRow,
    `SELECT time, json_group_array(fragment_id ORDER BY fragment_id) AS fragmentIds
     FROM episodes JOIN resonances ON episode_id = id WHERE date = @date AND found_by <> 'writing'
     GROUP BY id ORDER BY id`,
    { date },
  );
}

function dates(journal: Journal, condition: string, folder: string | null): string[] {
  const sql = `SELECT date FROM log_days WHERE ${condition} ORDER BY date DESC`;
  return selectAll(journal, z.object({ date: z.string() }), sql, { folder }).map(({ date }) => date);
}

/** Days whose dream-log is behind the journal: in `copyFolder`, or with null in the data folder. Newest first. */
export function staleLogDays(journal: Journal, copyFolder: string | null): string[] {
  return copyFolder === null
    ? dates(journal, 'own_revision IS NOT revision', null)
    : dates(journal, 'copy_revision IS NOT revision OR copy_folder IS NOT @folder', copyFolder);
}

export function markLogWritten(journal: Journal, date: string, copyFolder: string | null): void {
  const change =
    copyFolder === null ? 'own_revision = revision' : 'copy_revision = revision, copy_folder = @copyFolder';
  execute(journal, `UPDATE log_days SET ${change} WHERE date = @date`, { date, copyFolder });
}
