import { fileNameOf, fold } from './names.ts';

export const CONFLICT_COPY = 'a sync service’s conflict copy';

const CONFLICT_NAME = new RegExp(
  [
    /\.sync-conflict-\d{8}/, // Syncthing
    /\([^()]*conflicted copy[^()]*\)/, // Obsidian Sync, Dropbox, Nextcloud
    /\((?:case|selective sync|unicode encoding|whitespace) conflict[^()]*\)/, // Dropbox
    /\([^()]*(?:in konflikt stehende kopie|copie en conflit|copia en conflicto|冲突副本)[^()]*\)/,
    /[ _(]conflict[ -]\d{4}-?\d\d-?\d\d[ _t-]\d/, // ownCloud, Proton Drive
    /\(sfconflict /, // Seafile
    /-\d{4}_(?:case)?conflict/, // Synology Drive
    /[([]conflicted(?: \d+)?[)\]]|\[conflict(?: \d+)?\]/, // pCloud, Google Drive
    /\.conflict\d+\.md$/, // rclone
    /_(?:backup|base|local|remote)_\d{3,}\.md$/, // git mergetool
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);

/** OneDrive adds the computer's name. These are the names that Windows and macOS give by default. */
const ONEDRIVE_NAME =
  /-(?:(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}|[^-]+['’]s (?:MacBook|iMac|Mac)[^-]*)(?:-\d+)?\.md$/;

const REASONS: readonly (readonly [RegExp, string])[] = [
  [/(?:^|\/)(?:[._]?trash|\$recycle\.bin|#recycle)\//i, 'in the trash'],
  [/(?:^|\/)\./, 'hidden'],
  [/(?:^|\/)logseq\/(?:bak|version-files)\/|\.(?:bak|orig)\.md$/i, 'a backup'],
  [/(?:^|\/)(?:_|\d+[ ._-]+)?templates\//i, 'a template'],
  [/(?:^|\/)(?:DREAMS\.md$|memory\/dreaming\/|dreaming\/(?:light|rem|deep)\/)/, 'another tool’s dream log'],
  [CONFLICT_NAME, CONFLICT_COPY],
  [ONEDRIVE_NAME, CONFLICT_COPY],
];

const BACKUP_FOLDER = /(?:^|\/)_?(?:backups?|bak)\//i;

/** Why a folder is not even entered. */
export function whyNotEntered(name: string): string | undefined {
  if (name === 'node_modules') return 'installed packages';
  return name.startsWith('.') && name !== '.trash' ? 'hidden' : undefined;
}

/** Why a Markdown file is not memory, as far as its path tells. */
export function whyNotMemory(path: string): string | undefined {
  return REASONS.find(([pattern]) => pattern.test(path))?.[1];
}

/** A folder called Backups may hold notes about backups, so only namesakes of notes outside it count. */
export function backupsAmong(paths: readonly string[]): Set<string> {
  const suspects = paths.filter((path) => BACKUP_FOLDER.test(path));
  if (suspects.length === 0) return new Set();
  const nameOf = (path: string): string => fold(fileNameOf(path));
  const originals = new Set(paths.filter((path) => !BACKUP_FOLDER.test(path)).map(nameOf));
  return new Set(suspects.filter((path) => originals.has(nameOf(path))));
}

/**
 * The note that this one would be a copy of, had iCloud (`Plan 2`), Google Drive (`Plan (1)`) or OneDrive
 * (`Plan-STUDY-PC`) named it. People name notes so too: only the text can tell.
 */
export function possibleOriginalOf(path: string): string | undefined {
  const original = path.replace(/(?: \d| ?\(\d\)|(?:-[A-Z][A-Z\d]+){1,3}(?:-\d)?)(?=\.md$)/, '');
  return original === path ? undefined : original;
}
