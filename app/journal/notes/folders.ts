import { z } from 'zod';
import { dialectSchema, type Graph } from '../../contract/graph.ts';
import type { FolderStatus } from '../../contract/status.ts';
import { execute, flagColumn, selectAll, selectNumbers, selectOne, type Journal } from '../sql.ts';

/** Gives the folder's id, making a row for it if need be. */
export function registerFolder(journal: Journal, path: string, adHoc: boolean): number {
  execute(
    journal,
    `INSERT INTO folders (path, ad_hoc) VALUES (@path, @adHoc)
     ON CONFLICT DO UPDATE SET ad_hoc = @adHoc WHERE ad_hoc <> @adHoc`,
    { path, adHoc },
  );
  return z.number().parse(findFolder(journal, path));
}

export function findFolder(journal: Journal, path: string): number | null {
  return selectNumbers(journal, 'SELECT id FROM folders WHERE path = @path', { path })[0] ?? null;
}

const folderRow = z.object({ id: z.number(), path: z.string(), adHoc: flagColumn });

/** The most recently read comes first. */
export function knownFolders(journal: Journal): z.infer<typeof folderRow>[] {
  return selectAll(journal, folderRow, 'SELECT id, path, ad_hoc AS adHoc FROM folders ORDER BY read_ms DESC');
}

export function hasHistory(journal: Journal, path: string): boolean {
  const sql = `SELECT id FROM folders WHERE path = @path
    AND (id IN (SELECT folder_id FROM notes) OR id IN (SELECT folder_id FROM cycles))`;
  return selectNumbers(journal, sql, { path }).length > 0;
}

/** `path` must have no history of its own. */
export function moveFolder(journal: Journal, id: number, path: string): void {
  execute(journal, 'DELETE FROM folders WHERE path = @path', { path });
  execute(journal, 'UPDATE folders SET path = @path WHERE id = @id', { id, path });
}

export function recordFolderRead(
  journal: Journal,
  id: number,
  { graph, excludedVersion }: { readonly graph: Graph; readonly excludedVersion: string },
  atMs: number,
): void {
  execute(
    journal,
    `UPDATE folders SET problem = NULL, read_ms = @atMs, dialect = @dialect, excluded_version = @excludedVersion,
       note_count = @notes, link_count = @links, skipped_count = @skipped WHERE id = @id`,
    {
      id,
      atMs,
      excludedVersion,
      dialect: graph.dialect,
      notes: graph.notes.length,
      links: graph.links.length,
      skipped: graph.skipped.length,
    },
  );
}

/** Changes when a read of one of these folders finds other notes excluded than the last did. */
export function excludedVersionOf(journal: Journal, folders: readonly string[]): string {
  const sql = `SELECT coalesce(group_concat(excluded_version ORDER BY id), '') AS version
    FROM folders WHERE path IN (SELECT value FROM json_each(@folders))`;
  return selectOne(journal, z.object({ version: z.string() }), sql, { folders })?.version ?? '';
}

/** Whether `recordNeedsMultilingual` has been called, and the last read found about this many notes. */
export function isLanguageKnown(journal: Journal, id: number, notes: number): boolean {
  // Fixed steps, so that a folder which grows by a note a day still comes to the next one.
  const step = 2 ** Math.max(0, Math.floor(Math.log2(notes / 16)));
  const least = notes - (notes % step);
  const sql = `SELECT id FROM folders
    WHERE id = @id AND needs_multilingual IS NOT NULL AND note_count >= @least AND note_count < @least + @step`;
  return selectNumbers(journal, sql, { id, least, step }).length > 0;
}

export function recordNeedsMultilingual(journal: Journal, id: number, needs: boolean): void {
  execute(journal, 'UPDATE folders SET needs_multilingual = @needs WHERE id = @id', { id, needs });
}

export function foldersNeedingMultilingual(journal: Journal, folders: readonly string[]): string[] {
  const sql = `SELECT path FROM folders
    WHERE needs_multilingual AND path IN (SELECT value FROM json_each(@folders)) ORDER BY id`;
  return selectAll(journal, z.object({ path: z.string() }), sql, { folders }).map(({ path }) => path);
}

export function recordFolderProblem(journal: Journal, id: number, problem: string): void {
  execute(journal, 'UPDATE folders SET problem = @problem WHERE id = @id', { id, problem });
}

export function recordFolderDreamt(journal: Journal, id: number): void {
  execute(journal, 'UPDATE folders SET dreamt = 1 WHERE id = @id AND NOT dreamt', { id });
}

export function hasDreamt(journal: Journal, folders: readonly string[]): boolean {
  const sql = 'SELECT id FROM folders WHERE dreamt AND path IN (SELECT value FROM json_each(@folders))';
  return selectNumbers(journal, sql, { folders }).length > 0;
}

const lastReadRow = z.object({
  atMs: z.number(),
  dialect: dialectSchema,
  notes: z.number(),
  links: z.number(),
  skipped: z.number(),
});

export function folderStatuses(journal: Journal, paths: readonly string[]): FolderStatus[] {
  return paths.map((path) => ({
    path,
    problem:
      selectOne(
        journal,
        z.object({ problem: z.string().nullable() }),
        'SELECT problem FROM folders WHERE path = @path',
        {
          path,
        },
      )?.problem ?? null,
    lastRead: selectOne(
      journal,
      lastReadRow,
      `SELECT read_ms AS atMs, dialect, note_count AS notes, link_count AS links, skipped_count AS skipped
       FROM folders WHERE path = @path AND read_ms IS NOT NULL`,
      { path },
    ),
  }));
}

/** Folders that were dreamt over through `--notes` and are not in the settings. */
export function adHocFolders(journal: Journal): string[] {
  return selectAll(
    journal,
    z.object({ path: z.string() }),
    'SELECT path FROM folders WHERE ad_hoc AND (dreamt OR id IN (SELECT folder_id FROM notes)) ORDER BY id',
  ).map(({ path }) => path);
}
