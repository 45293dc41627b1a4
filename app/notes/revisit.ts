import { statSync } from 'node:fs';
import { join } from 'node:path';
import { vaultExclusions } from './dialects/vault-exclusions.ts';
import type { Folder } from './edit/destination.ts';
import { indexedSource } from './edit/source.ts';
import { folderOf } from './files/paths.ts';

/** A file system's clock lags the system's by up to this. */
const CLOCK_TICK_MS = 20;

/**
 * Gives a test of whether an earlier reading still holds for a few notes, at the cost of reading only those: none has
 * changed or been excluded by its vault, and no file has come, gone or been renamed.
 */
export function stillHoldsFor(folder: Folder): (paths: readonly string[]) => boolean {
  const { root, indexed } = folder;
  let subfolders: Set<string> | undefined;

  return (paths) => {
    subfolders ??= subfoldersOf(indexed.entries.keys());
    if (!subfolders.values().every((each) => changedMs(join(root, each)) < indexed.readMs - CLOCK_TICK_MS))
      return false;
    const isExcludedNow = vaultExclusions(root, indexed.links, paths);
    return paths
      .filter((path) => indexed.entries.get(path)?.facts.kind !== 'excluded')
      .every((path) => !isExcludedNow(path) && indexedSource(folder, path) !== null);
  };
}

function changedMs(folder: string): number {
  try {
    return statSync(folder).mtimeMs;
  } catch {
    return Infinity;
  }
}

/** Every folder on the way to one of the files, and the top. */
function subfoldersOf(files: Iterable<string>): Set<string> {
  const subfolders = new Set(['']);
  for (const file of files) {
    for (let above = folderOf(file); !subfolders.has(above); above = folderOf(above.slice(0, -1)))
      subfolders.add(above);
  }
  return subfolders;
}
