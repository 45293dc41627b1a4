import { folderOf } from '../files/paths.ts';
import type { Indexed } from '../index/update.ts';
import { keyOf, type Pointer } from '../parse/parsed.ts';
import { catalogOf, type Catalog } from './catalog.ts';

/** Gives the paths of the notes that a pointer in `from` leads to, excluded ones included. */
export type Resolve = (pointer: Pointer, from: string) => readonly string[];

export function resolverOf({ entries, rules }: Indexed): Resolve {
  let catalog: Catalog | undefined;
  // A pointer means the same throughout a subfolder, and notes are mostly taken a subfolder at a time.
  let folder: string | undefined;
  const known = new Map<string, readonly string[]>();
  return (pointer, from) => {
    catalog ??= catalogOf(entries);
    if (folder !== folderOf(from)) known.clear();
    folder = folderOf(from);
    const key = keyOf(pointer);
    let paths = known.get(key);
    if (!paths) known.set(key, (paths = rules.resolve(pointer, from, catalog)));
    return paths;
  };
}
