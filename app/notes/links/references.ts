import memoize from 'memoize';
import type { Reference, Skipped } from '../../contract/graph.ts';
import { isCode } from '../../text/codes.ts';
import { digest } from '../files/note-file.ts';
import {
  fileNameOf,
  fold,
  isAttachment,
  isNotePath,
  percentDecoded,
  slugOf,
  stemOf,
  withoutExtension,
} from '../files/paths.ts';
import { isUnreadable, type Entry } from '../index/entry.ts';
import { unpackPointers, type PackedPointers } from '../index/packing.ts';
import type { Pointer, PointerSpan } from '../parse/parsed.ts';
import type { Resolve } from './resolver.ts';

interface Known {
  readonly resolve: Resolve;
  readonly entries: ReadonlyMap<string, Entry>;
  /** Each note's place in the graph, by its path. */
  readonly indexOf: ReadonlyMap<string, number>;
  readonly skipped: readonly Skipped[];
}

export interface Referencer {
  /** The references of a passage in `from`, or null if it points at an excluded note. */
  readonly referencesOf: (spans: readonly PointerSpan[], from: string) => Reference[] | null;
  /** The paths of the notes that it points at, excluded ones included. */
  readonly notesLinkedBy: (spans: readonly PointerSpan[], from: string) => string[];
  /** Those of a note's pointers that lead to an excluded note. */
  readonly excludedAmong: (pointers: PackedPointers, from: string) => Pointer[];
  /** Changes when the excluded notes do. */
  readonly excludedVersion: string;
  /** Tells apart all that a pointer can come to, given the paths that it leads to. */
  readonly outcomeOf: (pointer: Pointer, paths: readonly string[]) => 'withheld' | 'skipped' | 'plain';
}

export function createReferencer({ resolve, entries, indexOf, skipped }: Known): Referencer {
  const excluded = new Set(skipped.filter(({ kind }) => kind === 'excluded').map(({ path }) => path));
  for (const entry of entries.values()) if (isUnreadable(entry)) excluded.add(entry.path);
  const byName = excludedByName(excluded, entries);
  const skippedNames = new Set(skipped.map(({ path }) => fold(stemOf(path))));
  const isSkipped = (name: string | null): boolean => name !== null && skippedNames.has(fileNameOf(name));

  /** A name that leads nowhere may still be an excluded note's: by an old path, or a name that it shares. */
  function excludedNamed(pointer: Pointer): string | undefined {
    const name = byName.size === 0 ? null : (unwrittenName(pointer) ?? lastNameIn(pointer));
    return name === null ? undefined : excludedCalled(name);
  }
  const excludedCalled = memoize((name: string): string | undefined => {
    const keys = [fileNameOf(name), `alias:${name}`, `slug:${slugOf(name)}`];
    return keys.map((key) => byName.get(digest(key))).find((path) => path !== undefined);
  });

  function referencesOf(spans: readonly PointerSpan[], from: string): Reference[] | null {
    const references: Reference[] = [];
    for (const span of spans) {
      const { kind, target, start, end } = span;
      const paths = resolve(span, from);
      for (const path of paths) {
        if (excluded.has(path)) return null;
        const note = indexOf.get(path);
        if (note !== undefined && path !== from) references.push({ kind: 'note', note, start, end });
      }
      if (paths.length > 0) continue;
      if (kind === 'url') references.push({ kind: 'source', url: target, start, end });
      if (kind === 'tag' && !isCode(target)) references.push({ kind: 'tag', name: fold(target), start, end });
      if (excludedNamed(span) !== undefined) return null;
      const name = unwrittenName(span);
      if (name === null || isSkipped(name) || isCode(target)) continue;
      references.push({ kind: 'unwritten', name, start, end });
    }
    return references;
  }

  return {
    referencesOf,
    notesLinkedBy: (spans, from) =>
      spans
        .flatMap((span) => {
          const paths = resolve(span, from);
          return paths.length > 0 ? paths : (excludedNamed(span) ?? []);
        })
        .filter((path) => path !== from && (indexOf.has(path) || excluded.has(path))),
    excludedAmong: (pointers, from) =>
      excluded.size === 0
        ? []
        : unpackPointers(pointers).filter(
            (pointer) => referencesOf([{ ...pointer, start: 0, end: 0 }], from) === null,
          ),
    excludedVersion: digest([...excluded].join('\0')),
    outcomeOf(pointer, paths) {
      if (paths.length > 0) return paths.some((path) => excluded.has(path)) ? 'withheld' : 'plain';
      if (excludedNamed(pointer) !== undefined) return 'withheld';
      return skippedNames.size > 0 && isSkipped(unwrittenName(pointer)) ? 'skipped' : 'plain';
    },
  };
}

/** The paths of the excluded notes, by the digest of each of their names. */
function excludedByName(excluded: ReadonlySet<string>, entries: Known['entries']): Map<string, string> {
  const byName = new Map<string, string>();
  for (const path of excluded) {
    const facts = entries.get(path)?.facts;
    byName.set(digest(fold(stemOf(path))), path);
    for (const key of facts?.kind === 'excluded' ? facts.keys : []) byName.set(key, path);
  }
  return byName;
}

/** The note that a pointer is waiting for, or null if it is not to a note at all. */
function unwrittenName({ kind, target }: Pointer): string | null {
  if (kind !== 'name' && kind !== 'path') return null;
  const file = target.replace(/#\S.*/, '');
  if (kind === 'path') return isNotePath(file) ? fold(stemOf(percentDecoded(file))) || null : null;
  return isAttachment(file)
    ? null
    : fold(withoutExtension(file.replace(/^dendron:\/\/[^/]*\/|\\?\|.*/g, ''))) || null;
}

/** The name that ends a site's address or a bare path. */
function lastNameIn({ kind, target }: Pointer): string | null {
  if ((kind !== 'path' && kind !== 'file') || isAttachment(target)) return null;
  return fold(stemOf(percentDecoded(target.replace(/(?:\/|\.html?)?(?:[?#].*)?$/, '')))) || null;
}
