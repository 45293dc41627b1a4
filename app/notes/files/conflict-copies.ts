import { fold, folderOf } from './paths.ts';

function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}

/** What a sync service adds to a name, and no person would type. */
export const SURE_CONFLICT = anyOf([
  /\.sync-conflict-\d{8}/, // Syncthing
  // Obsidian Sync, Dropbox, Nextcloud
  /\((?=[^()]*\d{4}-?\d\d-?\d\d)[^()]*(?:conflicted copy|in konflikt stehende kopie|copie en conflit|copia en conflicto|冲突副本)[^()]*\)/,
  /_conflict-\d{8}-\d{6}/, // ownCloud
  /\(# (?:edit|name|delete) conflict \d{4}-\d\d-\d\d/, // Proton Drive
  /\(sfconflict /, // Seafile
  /_[a-z]{3}-\d\d-\d{4,6}-\d{4}_(?:case)?conflict/, // Synology Drive
]);

/** What a sync service adds to a name, and a person might too. */
const POSSIBLE_CONFLICT = anyOf([
  / ?\([^()/]*(?:conflicted copy|in konflikt stehende kopie|copie en conflit|copia en conflicto|冲突副本)[^()/]*\)/,
  / ?\((?:case|selective sync|unicode encoding|whitespace) conflict[^()/]*\)/, // Dropbox
  /(?: ?\([^()/]*?|[ _])conflict[ -]\d{4}-?\d\d-?\d\d[ _t-]\d[^/]*?(?=\/|\.md$|\.markdown$)/,
  / ?(?:[([]conflicted(?: \d+)?[)\]]|\[conflict(?: \d+)?\])/, // pCloud, Google Drive
  /\.conflict\d+(?=\.md$)/, // rclone
  /_(?:backup|base|local|remote)_\d{3,}(?=\.md$)/, // git mergetool
]);

/** OneDrive adds the computer's name. These are the names that Windows and macOS give by default. */
const ONEDRIVE_NAME =
  /-(?:(?:DESKTOP|LAPTOP)-[A-Z\d]{7,8}|[^-/]+['’]s (?:MacBook|iMac|Mac)[^-/]*)(?:-\d+)?(?=\.md$)/;

/** The notes that are named like a conflict copy, or lie in a folder that is, with its namesake beside it. */
export function conflictCopiesAmong(paths: readonly string[]): Set<string> {
  const suspects = paths.filter((path) => namesakeOf(path) !== undefined);
  if (suspects.length === 0) return new Set();
  const folders = [...new Set(paths.map(folderOf))].flatMap(withItsFolders);
  const places = new Set([...paths, ...folders].map(fold));
  return new Set(suspects.filter((path) => places.has(fold(namesakeOf(path) ?? path))));
}

/** The note, or the folder with its final `/`, that this would be a copy of. */
function namesakeOf(path: string): string | undefined {
  const mark = POSSIBLE_CONFLICT.exec(path) ?? ONEDRIVE_NAME.exec(path);
  if (!mark) return undefined;
  return path.slice(0, mark.index) + path.slice(mark.index + mark[0].length).replace(/\/.*/s, '/');
}

function withItsFolders(path: string): string[] {
  return path === '' ? [] : [path, ...withItsFolders(folderOf(path.slice(0, -1)))];
}
