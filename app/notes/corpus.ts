import type { Corpus, Link, Note, Passage, Reference, Skipped } from '../contract/graph.ts';

import type { Contents, Entry, NoteFacts } from './index/entry.ts';
import type { Indexed } from './index/update.ts';
import {
  byPath,
  fileNameOf,
  fold,
  isAttachment,
  isNotePath,
  percentDecoded,
  slugOf,
  stemOf,
  withoutExtension,
} from './names.ts';
import { possibleOriginalOf } from './not-memory.ts';
import { digest } from './note-bytes.ts';
import type { Pointer, Span } from './parse/parsed.ts';
import type { LinkTable, Resolve } from './resolver.ts';
import { likeness } from './sketch.ts';

/** Above this, a note named like a sync service's copy is one. Two notes from one template stay under it. */
const MIN_COPY_LIKENESS = 0.8;
/** Shorter notes are alike by chance, unless they also link alike. */
const MIN_COPY_BYTES = 40;

type NoteEntry = Entry & { readonly facts: NoteFacts };

export interface Sources {
  readonly indexed: Indexed;
  readonly resolve: Resolve;
  readonly linkTable: LinkTable;
  readonly contentsOf: (path: string) => Contents;
}

export function corpusOf(
  { indexed, resolve, linkTable, contentsOf }: Sources,
  withheld: (path: string) => boolean,
): Corpus {
  const { read, skipped } = sortOut(indexed, withheld);
  const indexOf = new Map(read.map(({ path }, index) => [path, index]));
  const indexAt = [...indexed.entries.keys()].map((path) => indexOf.get(path));
  const links: Link[] = [];
  for (const [place, from] of indexAt.entries()) {
    for (const target of linkTable[place] ?? []) {
      const to = indexAt[target];
      if (from !== undefined && to !== undefined) links.push({ from, to });
    }
  }

  const excluded = new Set(skipped.filter(({ kind }) => kind === 'excluded').map(({ path }) => path));
  const namesExcluded = namer(excluded, indexed);
  const skippedNames = new Set(skipped.map(({ path }) => fold(stemOf(path))));

  /** Null where the span points at an excluded note. */
  function referencesOf(span: Span, from: string): Reference[] | null {
    const { kind, target, start, end } = span;
    const paths = resolve(span, from);
    if (paths.some((path) => excluded.has(path))) return null;
    const notes = paths.flatMap((path) => (path === from ? [] : (indexOf.get(path) ?? [])));
    if (paths.length > 0) return notes.map((note) => ({ kind: 'note', note, start, end }));
    if (kind === 'url') return [{ kind: 'source', url: target, start, end }];
    if (kind === 'tag') return [{ kind: 'tag', name: fold(target), start, end }];
    const name = unwrittenName(span);
    if (name !== null && namesExcluded(name)) return null;
    return name === null || skippedNames.has(fileNameOf(name))
      ? []
      : [{ kind: 'unwritten', name, start, end }];
  }

  function passagesOf(note: number): Passage[] {
    const path = read[note]?.path;
    if (path === undefined) return [];
    const { passages, ages } = contentsOf(path);
    return passages.flatMap(({ text, line, role, spans }, at) => {
      const references = spans.map((span) => referencesOf(span, path));
      if (references.includes(null)) return [];
      const [, writtenMs = null, wasThereAtFirst] = ages[at] ?? [];
      return {
        text,
        line,
        role,
        references: references.flatMap((some) => some ?? []),
        writtenMs: wasThereAtFirst ? null : writtenMs,
      };
    });
  }

  return { graph: { dialect: indexed.rules.dialect, notes: read.map(noteOf), links, skipped }, passagesOf };
}

function noteOf({ path, hash, writtenMs, facts: { title, names, role } }: NoteEntry): Note {
  return { path, title, names, role, writtenMs, contentHash: hash };
}

/** Parts the notes that are read from everything that is left out. */
function sortOut(
  indexed: Indexed,
  withheld: (path: string) => boolean,
): { read: NoteEntry[]; skipped: Skipped[] } {
  const read: NoteEntry[] = [];
  const skipped = new Map(indexed.skipped.map((each) => [each.path, each]));
  for (const entry of indexed.entries.values()) {
    const { path, facts } = entry;
    if (facts.kind !== 'note') skipped.set(path, { path, reason: facts.reason, kind: facts.kind });
    else if (isCopy(entry, indexed))
      skipped.set(path, { path, reason: 'a sync service’s conflict copy', kind: 'ignored' });
    else if (withheld(path))
      skipped.set(path, { path, reason: 'you chose never to see it', kind: 'excluded' });
    else read.push({ ...entry, facts });
  }
  // A note that could not be read is still excluded by its path.
  for (const { path, kind } of skipped.values()) {
    const isUnread = kind === 'unavailable' || (kind === 'ignored' && indexed.entries.has(path));
    const reason = isUnread && isNotePath(path) ? indexed.screen.whyExcluded(path) : undefined;
    if (reason !== undefined) skipped.set(path, { path, reason, kind: 'excluded' });
  }
  return { read, skipped: [...skipped.values()].sort(byPath) };
}

function isCopy({ path, sketch, facts }: Entry, { entries, files }: Indexed): boolean {
  const original = entries.get(possibleOriginalOf(path) ?? '');
  if (!original || facts.kind !== 'note') return false;
  const isSubstantial = facts.pointers !== '' || (files.get(path)?.size ?? 0) >= MIN_COPY_BYTES;
  return isSubstantial && likeness(sketch, original.sketch) >= MIN_COPY_LIKENESS;
}

/** Whether a name that leads nowhere is still an excluded note's: by an old path, or a name that it shares. */
function namer(excluded: ReadonlySet<string>, { entries }: Indexed): (name: string) => boolean {
  if (excluded.size === 0) return () => false;
  const digests = new Set(
    [...excluded].flatMap((path) => {
      const facts = entries.get(path)?.facts;
      const keys =
        facts?.kind === 'note' ? facts.keys.map(digest) : facts?.kind === 'excluded' ? facts.keys : [];
      return [digest(fold(stemOf(path))), ...keys];
    }),
  );
  return (name) =>
    [fileNameOf(name), `alias:${name}`, `slug:${slugOf(name)}`].some((key) => digests.has(digest(key)));
}

/** The note that a pointer is waiting for, or null if it is not to a note at all. */
function unwrittenName({ kind, target }: Pointer): string | null {
  const file = (kind === 'path' ? percentDecoded(target) : target).replace(/#\S.*/, '');
  if (kind === 'block' || isAttachment(file) || (kind === 'path' && !isNotePath(file))) return null;
  const name = fold(
    withoutExtension(kind === 'path' ? fileNameOf(file) : file.replace(/^dendron:\/\/[^/]*\//, '')),
  );
  return name === '' ? null : name;
}
