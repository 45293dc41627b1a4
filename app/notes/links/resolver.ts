import type { Work } from '../../contract/work.ts';
import { digest } from '../files/note-file.ts';
import { pace } from '../files/pace.ts';
import { folderOf } from '../files/paths.ts';
import { unpackPointers } from '../index/packing.ts';
import { parserOf } from '../index/read-entry.ts';
import type { Store } from '../index/store.ts';
import type { Indexed } from '../index/update.ts';
import { keyOf, type Pointer } from '../parse/parsed.ts';
import { catalogOf, type Catalog } from './catalog.ts';

/** Gives the paths of the notes that a pointer in `from` leads to, excluded ones included. */
export type Resolve = (pointer: Pointer, from: string) => readonly string[];

/** For each entry in order, the places in that order of the entries that it links to. */
export type LinkTable = readonly (readonly number[])[];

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

/** A change to any note can change where another's links lead, so the table is kept only until there is one. */
export async function linkTableOf(
  { entries, rules, arrows }: Indexed,
  resolve: Resolve,
  store: Store,
  work: Work,
): Promise<LinkTable> {
  const states = [...entries.values()].map(({ path, hash, facts }) => `${path}\0${hash}\0${facts.kind}`);
  const version = digest(`${parserOf(rules)}\0${states.join('\0')}\0${JSON.stringify(arrows)}`);
  const kept = store.recall('links');
  if (kept?.startsWith(version)) return JSON.parse(kept.slice(version.length)) as LinkTable;

  const places = new Map(entries.keys().map((path, place) => [path, place]));
  const { isDue, rest } = pace(work, 'Following links');
  const table = Array.from(places, (): number[] => []);
  const drawn = Map.groupBy(
    arrows.flatMap(({ canvas, ...ends }) => {
      const [from, to] = [ends.from, ends.to].map((target) => resolve({ kind: 'name', target }, canvas)[0]);
      return from === undefined || to === undefined || from === to ? [] : { from, to };
    }),
    ({ from }) => from,
  );
  let done = 0;
  for (const neighbours of Map.groupBy(entries.values(), ({ path }) => folderOf(path)).values()) {
    for (const { path, facts } of neighbours) {
      const linked = new Set<number>(drawn.get(path)?.map(({ to }) => places.get(to) ?? -1));
      for (const pointer of facts.kind === 'note' ? unpackPointers(facts.pointers) : []) {
        for (const target of resolve(pointer, path))
          if (target !== path) linked.add(places.get(target) ?? -1);
      }
      table[places.get(path) ?? 0] = [...linked].sort((a, b) => a - b);
      done++;
      if (isDue()) await rest(done, entries.size);
    }
  }
  store.remember('links', version + JSON.stringify(table));
  return table;
}
