import { posix } from 'node:path';
import { nearest, type Catalog } from '../catalog.ts';
import { folderOf, percentDecoded } from '../names.ts';
import type { Pointer } from '../parse/parsed.ts';

/** One way to find the note that a name in `from` means. */
export type Finder = (name: string, from: string, catalog: Catalog) => string | undefined;

/** What a pointer may name, likeliest first. A `#` starts a heading, unless it is the one in `C# basics`. */
function namesOf({ kind, target }: Pointer): string[] {
  const names = target.includes('#') ? [target, target.slice(0, target.indexOf('#')).trim()] : [target];
  if (kind === 'name')
    return names.flatMap((name) => (name.includes('^') ? [name, name.replace(/\^.*/, '')] : name));
  const paths = names.map((name) => name.replaceAll('\\', '/').replace(/\?[\w-]+=.*/, ''));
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

export const byEnding: Finder = (name, from, catalog) =>
  name.startsWith('/') ? undefined : nearest(catalog.endingIn(name), from);

export const folderIndex: Finder = (name, from, catalog) => {
  const pages = ['index', 'README'].map((page) => `${name.replace(/\/$/, '')}/${page}`);
  return [besideNote, fromTop(), byEnding].flatMap((find) =>
    pages.flatMap((page) => find(page, from, catalog) ?? []),
  )[0];
};

/** A key that two notes share is no evidence of which was meant. */
export function byKey(keyOf: (name: string) => string | undefined): Finder {
  return (name, _from, catalog) => {
    const key = keyOf(name);
    const paths = key === undefined ? [] : catalog.keyed(key);
    return paths.length === 1 ? paths[0] : undefined;
  };
}
