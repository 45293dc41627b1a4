import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** A path as people type or paste it: it may start with `~`, or be in quotes, as Explorer's "Copy as path" gives it. */
export function expandPath(path: string): string {
  const quoted = /^"(.*)"$/.exec(path)?.[1];
  return quoted && isAbsolute(quoted) ? quoted : path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** A folder is known by its real path. One that cannot be reached keeps its name; reading it will say why. */
export function resolveFolder(path: string): string {
  const full = resolve(expandPath(path));
  try {
    return realpathSync.native(full);
  } catch {
    return full;
  }
}

/** With every symbolic link resolved, as far as the path exists and its drive can tell. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** Whether `path` is `folder` or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && route.split(sep)[0] !== '..';
}

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

/** A file that ships with Lull. This source file and every bundle lie two folders below the package's root. */
export function packageFile(path: string): string {
  return join(import.meta.dirname, '..', '..', path);
}
