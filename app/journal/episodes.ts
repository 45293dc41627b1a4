import { z } from 'zod';
import { localDate, localTime } from '../contract/dates.ts';
import type { Journal } from './open.ts';
import { insert, jsonColumn, selectAll, selectNumbers } from './sql.ts';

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

const episodeRow = z.object({ time: z.string(), fragmentIds: jsonColumn(z.array(z.number())) });

/** A day's episodes that found something. */
export function episodesOn(journal: Journal, date: string): z.infer<typeof episodeRow>[] {
  return selectAll(
    journal,
    episodeRow,
    `SELECT time, json_group_array(fragment_id ORDER BY fragment_id) AS fragmentIds
     FROM episodes JOIN resonances ON episode_id = id WHERE date = @date GROUP BY id ORDER BY id`,
    { date },
  );
}
