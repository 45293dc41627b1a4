import type { Reference, Skipped } from '../contract/graph.ts';
import type { Entry } from './index/entry.ts';
import {
  fileNameOf,
  fold,
  isAttachment,
  isNotePath,
  percentDecoded,
  slugOf,
  stemOf,
  withoutExtension,
} from './names.ts';
import { digest } from './note-bytes.ts';
import type { Pointer, Span } from './parse/parsed.ts';
import type { Resolve } from './resolver.ts';

interface Known {
  readonly resolve: Resolve;
  readonly entries: ReadonlyMap<string, Entry>;
  /** Each note's place in the graph, by its path. */
  readonly indexOf: ReadonlyMap<string, number>;
  readonly skipped: readonly Skipped[];
}

/** Gives the references of a passage in `from`, or null if it points at an excluded note. */
export function referencer({
  resolve,
  entries,
  indexOf,
  skipped,
}: Known): (spans: readonly Span[], from: string) => Reference[] | null {
  const excluded = new Set(skipped.filter(({ kind }) => kind === 'excluded').map(({ path }) => path));
  const namesExcluded = excludedNames(excluded, entries);
  const skippedNames = new Set(skipped.map(({ path }) => fold(stemOf(path))));

  return (spans, from) => {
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
      if (kind === 'tag') references.push({ kind: 'tag', name: fold(target), start, end });
      const name = unwrittenName(span);
      if (name === null) continue;
      if (namesExcluded(name)) return null;
      if (!skippedNames.has(fileNameOf(name))) references.push({ kind: 'unwritten', name, start, end });
    }
    return references;
  };
}

/** Whether a name that leads nowhere is still an excluded note's: by an old path, or a name that it shares. */
function excludedNames(excluded: ReadonlySet<string>, entries: Known['entries']): (name: string) => boolean {
  if (excluded.size === 0) return () => false;
  const digests = new Set<string>();
  for (const path of excluded) {
    const facts = entries.get(path)?.facts;
    digests.add(digest(fold(stemOf(path))));
    if (!facts || facts.kind === 'ignored') continue;
    // A note that is only withheld has not been sealed.
    for (const key of facts.keys) digests.add(facts.kind === 'note' ? digest(key) : key);
  }
  return (name) =>
    [fileNameOf(name), `alias:${name}`, `slug:${slugOf(name)}`].some((key) => digests.has(digest(key)));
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
