import { muteSchema, type Mute } from '../contract/calls/review.ts';
import type { Journal } from './open.ts';
import { execute, IN_VIEW, insert, selectAll } from './sql.ts';

export type MuteTarget = { readonly folderId: number } & (
  | { readonly noteId: number; readonly subfolder: null }
  | { readonly noteId: null; readonly subfolder: string }
);

export function addMute(journal: Journal, target: MuteTarget): number {
  return insert(
    journal,
    'INSERT INTO mutes (folder_id, note_id, subfolder) VALUES (@folderId, @noteId, @subfolder)',
    target,
  );
}

export function removeMute(journal: Journal, id: number): void {
  execute(journal, 'DELETE FROM mutes WHERE id = @id', { id });
}

/** A muted note that was deleted is left out, so that a new note under its name is not taken for it. */
export function listMutes(journal: Journal, folders: readonly string[]): Mute[] {
  return selectAll(
    journal,
    muteSchema,
    `SELECT mutes.id, folders.path AS folder, coalesce(subfolder, notes.path) AS path,
       iif(subfolder IS NULL, 'note', 'folder') AS scope
     FROM mutes JOIN folders ON folders.id = mutes.folder_id LEFT JOIN notes ON notes.id = note_id
     WHERE ${IN_VIEW} AND notes.state IS NOT 'gone' ORDER BY mutes.id DESC`,
    { folders },
  );
}
