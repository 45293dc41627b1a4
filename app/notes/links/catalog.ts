import { crc32 } from 'node:zlib';
import memoize from 'memoize';
import { digest } from '../files/note-file.ts';
import { fileNameOf, fold, folderOf, isNotePath, stemOf, withoutExtension } from '../files/paths.ts';

/** Finds notes by the ways that links name them. Each look-up gives paths in order, and ignores case. */
export interface Catalog {
  /** By the whole path, with or without its extension. */
  readonly at: (path: string) => readonly string[];
  /** By a file name, or by the last few parts of a path. */
  readonly endingIn: (path: string) => readonly string[];
  /** By one of the keys that the dialect gave the note. */
  readonly keyed: (key: string) => readonly string[];
  /** An excluded note keeps no headings, and so is taken to have any. */
  readonly hasHeading: (path: string, heading: string) => boolean;
}

const headingHash = (text: string): string => crc32(fold(text)).toString(36);

/** Hashes in one string, since few links ask for a heading and a key for each would swell the catalog. */
export function packHeadings(headings: readonly string[]): string | undefined {
  return headings.map(headingHash).join(' ') || undefined;
}

/** An excluded note's keys are digests. */
interface Catalogued {
  readonly path: string;
  readonly facts:
    | { readonly kind: 'note' | 'excluded'; readonly keys: readonly string[]; readonly headings?: string }
    | { readonly kind: 'ignored' };
}

/** What a note is listed under, beside its keys. */
export const catalogNameOf = (path: string): string => fileNameOf(comparable(path));

/**
 * Lists excluded notes too, so that a link to one is not taken for a link to its namesake. `onLookUp` is told each
 * name or key whose notes an answer rests on.
 */
export function catalogOf(files: ReadonlyMap<string, Catalogued>, onLookUp?: (key: string) => void): Catalog {
  const byName: Lists = new Map();
  const byKey: Lists = new Map();
  const bySealedKey: Lists = new Map();
  for (const { path, facts } of files.values()) {
    if (facts.kind === 'ignored') continue;
    add(byName, catalogNameOf(path), path);
    for (const key of facts.keys) add(facts.kind === 'excluded' ? bySealedKey : byKey, key, path);
  }

  /** Few links name a folder, so the endings of a name's notes are listed only when one does. */
  const endingsOf = memoize((name: string): Lists => {
    const byEnding: Lists = new Map();
    for (const path of listed(byName, name)) {
      const whole = `/${comparable(path)}`;
      add(byEnding, whole, path);
      for (let at = 0; at >= 0; at = whole.indexOf('/', at + 1)) add(byEnding, whole.slice(at + 1), path);
    }
    return byEnding;
  });
  function withEnding(ending: string): readonly string[] {
    const name = fileNameOf(ending);
    onLookUp?.(name);
    return name === ending || !byName.has(name) ? listed(byName, name) : listed(endingsOf(name), ending);
  }

  // `[[README.md]]` seldom means `README.md.md`, but `[[help.markdown]]` often means `help.markdown.md`.
  function find(name: string): readonly string[] {
    if (!isNotePath(name)) return withEnding(name);
    const [likely, other] = name.endsWith('.md')
      ? [withoutExtension(name), name]
      : [name, withoutExtension(name)];
    const found = withEnding(likely);
    return found.length > 0 ? found : withEnding(other);
  }
  return {
    at: (path) => exactFirst(find(`/${fold(path)}`), path),
    endingIn: (path) => exactFirst(find(fold(path)), path),
    hasHeading(path, heading) {
      const facts = files.get(path)?.facts;
      return facts?.kind !== 'note' || (facts.headings?.split(' ').includes(headingHash(heading)) ?? false);
    },
    keyed(key) {
      onLookUp?.(key);
      const sealed = bySealedKey.size > 0 ? listed(bySealedKey, digest(key)) : [];
      return sealed.length > 0 ? [...sealed, ...listed(byKey, key)] : listed(byKey, key);
    },
  };
}

const comparable = (path: string): string => fold(withoutExtension(path));

/** Nearly every key has one path, and an array for each would double the catalog's size. */
type Lists = Map<string, string | string[]>;

function add(lists: Lists, key: string, path: string): void {
  const paths = lists.get(key);
  if (Array.isArray(paths)) paths.push(path);
  else lists.set(key, paths === undefined ? path : [paths, path]);
}

function listed(lists: Lists, key: string): readonly string[] {
  const paths = lists.get(key) ?? [];
  return typeof paths === 'string' ? [paths] : paths;
}

/** More namesakes than this are not compared one by one, or a folder full of them would cost its square. */
export const MAX_COMPARED = 50;

/** Where names differ only in case or extension, the one that is spelt as in the link wins. */
function exactFirst(paths: readonly string[], typed: string): readonly string[] {
  if (paths.length < 2 || paths.length > MAX_COMPARED) return paths;
  const spelt = (ending: string): string[] =>
    paths.filter((path) => `/${path.normalize()}`.endsWith(`/${ending}`));
  return (
    [spelt(typed), spelt(`${typed}.md`), paths.filter((path) => stemOf(path) === stemOf(typed))].find(
      (exact) => exact.length > 0,
    ) ?? paths
  );
}

/** Of several namesakes, the one that shares most folders with `from`, and then the least deep. */
export function nearest(paths: readonly string[], from: string): string | undefined {
  if (paths.length < 2) return paths[0];
  const home = folderOf(from).split('/').slice(0, -1);
  const distance = (path: string): number => {
    const folders = folderOf(path).split('/');
    return folders.length - 1000 * folders.findIndex((name, depth) => name !== home[depth]);
  };
  return paths.slice(0, MAX_COMPARED).reduce((best, path) => (distance(path) < distance(best) ? path : best));
}
