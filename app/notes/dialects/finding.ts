import { posix } from 'node:path';
import { FOLDER_PAGES, folderOf, percentDecoded } from '../files/paths.ts';
import { MAX_COMPARED, nearest, type Catalog } from '../links/catalog.ts';
import type { Pointer } from '../parse/parsed.ts';

/** One way to find the note that a name in `from` means. */
export type Finder = (name: string, from: string, catalog: Catalog) => string | undefined;

/** What a pointer may name, likeliest first. A `#` starts a heading, unless it is the one in `C# basics`. */
function namesOf({ kind, target }: Pointer): string[] {
  if (kind === 'name' && !/[#^]/.test(target)) return [target];
  const anchors = [target.lastIndexOf('#'), target.search(kind === 'name' ? /[#^]/ : /#/)];
  const names = [target, ...anchors.filter((at) => at >= 0).map((at) => target.slice(0, at).trim())];
  if (kind === 'name') return names;
  const paths = names.map((name) => name.replaceAll('\\', '/').replace(/\?[\w-]+=.*|\.textbundle\/?$/, ''));
  return [...new Set([...paths.map((path) => percentDecoded(path).normalize()), ...paths])];
}

/** The first note that any of the finders gives for a wikilink or a Markdown link. */
export function findWith(
  finders: readonly Finder[],
  pointer: Pointer,
  from: string,
  catalog: Catalog,
): string[] {
  if (pointer.kind !== 'name' && pointer.kind !== 'path') return [];
  for (const name of namesOf(pointer)) {
    for (const find of finders) {
      const found = name === '' ? undefined : find(name, from, catalog);
      if (found !== undefined) return [found];
    }
  }
  return [];
}

export const besideNote: Finder = (name, from, catalog) => {
  if (name.startsWith('/')) return undefined;
  return catalog.at(name.includes('/') ? posix.join(folderOf(from), name) : folderOf(from) + name)[0];
};

/** `vaultPrefix` is the way from the top of the vault down to the folder that is being read. */
export function fromTop(vaultPrefix = ''): Finder {
  return (name, _from, catalog) => {
    const path = name.replace(/^\//, '');
    return path.startsWith(vaultPrefix) ? catalog.at(path.slice(vaultPrefix.length))[0] : undefined;
  };
}

export const byEnding: Finder = (name, from, catalog) => {
  const paths = name.startsWith('/') ? [] : catalog.endingIn(name);
  const beside = paths.length > MAX_COMPARED ? besideNote(name, from, catalog) : undefined;
  return beside ?? nearest(paths, from);
};

export const folderIndex: Finder = (name, from, catalog) => {
  const folder = name.endsWith('/') ? name : `${name}/`;
  const finders = /^\.|\//.test(name) ? [besideNote, fromTop(), byEnding] : [byEnding];
  for (const find of finders) {
    for (const page of FOLDER_PAGES) {
      const found = find(folder + page, from, catalog);
      if (found !== undefined) return found;
    }
  }
  return undefined;
};

/** A key that two notes share is no evidence of which was meant. */
export function byKey(keyOf: (name: string) => string | undefined): Finder {
  return (name, _from, catalog) => {
    const key = keyOf(name);
    const paths = key === undefined ? [] : catalog.keyed(key);
    return paths.length === 1 ? paths[0] : undefined;
  };
}
