import { existsSync, lstatSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import memoize from 'memoize';
import { fileNameOf, folderOf } from '../files/paths.ts';
import { logseqFilters } from './logseq-config.ts';
import { obsidianFilters } from './obsidian.ts';
import { LOGSEQ_CONFIG, OBSIDIAN_FOLDER } from './vault-signs.ts';
import { findVault, foldersAbove, prefixOf, type Filter } from './vault.ts';

/**
 * Whether a note is excluded by any vault that it lies in: above `root`, below it, or behind one of the followed
 * `links`. Throws at once if a list that bears on `root` or one of `paths` cannot be read.
 */
export function vaultExclusions(
  root: string,
  links: ReadonlyMap<string, string>,
  paths: readonly string[],
): (path: string) => boolean {
  const chosen = [OBSIDIAN_FOLDER, LOGSEQ_CONFIG].flatMap((marker) => findVault(root, marker)?.top ?? []);
  const [innermost = root] = chosen.sort((a, b) => b.length - a.length);
  const around = new Set(chosen.length > 0 ? foldersAbove(innermost).slice(1) : []);

  const ownFilters = memoize((top: string): Filter[] => {
    const filters = [
      ...(entryAt(join(top, OBSIDIAN_FOLDER)) ? obsidianFilters(top) : []),
      ...(mayBeGraph(top) ? logseqFilters(top) : []),
    ];
    // An outer vault excludes an inner one to keep the two apart, and here the inner one was chosen.
    return around.has(top) ? filters.filter((matches) => !matches(prefixOf(top, innermost))) : filters;
  });
  /** For the names of the files in a folder. */
  const filtersOver = memoize((folder: string): Filter[] =>
    foldersAbove(folder).flatMap((top) => {
      const filters = ownFilters(top);
      const prefix = filters.length > 0 ? prefixOf(top, folder) : '';
      return filters.map((matches) => (name: string) => matches(prefix + name));
    }),
  );
  /** Takes a folder by its path from `root`, and adds where each link on the way to it leads. */
  const placesOf: (folder: string) => string[] = memoize((folder: string) => {
    if (folder === '') return [root];
    const path = folder.slice(0, -1);
    const target = links.get(path);
    const places = placesOf(folderOf(path)).map((parent) => join(parent, fileNameOf(path)));
    return target === undefined ? places : [...places, target];
  });

  const filtersIn = memoize((folder: string): Filter[] => placesOf(folder).flatMap(filtersOver));

  function filtersFor(path: string): Filter[] {
    const filters = filtersIn(folderOf(path));
    const target = links.get(path);
    if (target === undefined) return filters;
    const real = filtersOver(dirname(target)).map((matches) => () => matches(basename(target)));
    return [...filters, ...real];
  }

  for (const path of ['', ...paths]) filtersFor(path);
  return (path) => filtersFor(path).some((matches) => matches(fileNameOf(path)));
}

/** Also where `logseq` cannot be looked into, unless it is just a link to a graph, or someone else's home. */
function mayBeGraph(top: string): boolean {
  const config = join(top, LOGSEQ_CONFIG);
  const entry = entryAt(dirname(config));
  if (!entry) return false;
  const isOwnFolder = entry.isDirectory() && entry.uid === entryAt(top)?.uid;
  return isOwnFolder || existsSync(config) || existsSync(join(top, 'pages'));
}

/** Does not follow a link. Undefined also inside a folder that is denied, whose notes cannot be read either. */
function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
