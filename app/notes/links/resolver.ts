import { hashOf } from '../../text/hashing.ts';
import { folderOf } from '../files/paths.ts';
import type { Indexed } from '../index/update.ts';
import { keyOf, type Pointer } from '../parse/parsed.ts';
import { catalogOf, type Catalog } from './catalog.ts';

/** Gives the paths of the notes that a pointer in `from` leads to, excluded ones included. */
export type Resolve = (pointer: Pointer, from: string) => readonly string[];

export interface Resolution {
  readonly paths: readonly string[];
  /** The `shortHashOf` each name and key that was looked up. Only a change to their notes can change `paths`. */
  readonly asked: readonly number[];
}

export type Resolver = (pointer: Pointer, from: string) => Resolution;

export const shortHashOf = (text: string): number => hashOf(text) & 0x3fffffff;

export function resolverOf({ entries, rules }: Indexed): Resolver {
  let catalog: Catalog | undefined;
  let asked: number[] = [];
  // A pointer means the same throughout a subfolder, and notes are mostly taken a subfolder at a time.
  let [lastFrom, folder] = ['', ''];
  const known = new Map<string, Resolution>();
  return (pointer, from) => {
    catalog ??= catalogOf(entries, (key) => asked.push(shortHashOf(key)));
    if (from !== lastFrom && folder !== folderOf(from)) {
      known.clear();
      folder = folderOf(from);
    }
    lastFrom = from;
    const key = keyOf(pointer);
    let resolution = known.get(key);
    if (!resolution) {
      asked = [];
      known.set(key, (resolution = { paths: rules.resolve(pointer, from, catalog), asked }));
    }
    return resolution;
  };
}
