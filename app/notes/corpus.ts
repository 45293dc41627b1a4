import type { Corpus, Link, Note, Passage, Skipped } from '../contract/graph.ts';
import type { Contents, Entry } from './index/entry.ts';
import type { Indexed } from './index/update.ts';
import { byPath, isNotePath } from './names.ts';
import { CONFLICT_COPY, possibleOriginalOf } from './not-memory.ts';
import { referencer } from './references.ts';
import type { LinkTable, Resolve } from './resolver.ts';
import { likeness } from './sketch.ts';

/** Above this, a note named like a sync service's copy is one. Two notes from one template stay under it. */
const MIN_COPY_LIKENESS = 0.8;
/** Shorter notes are alike by chance, unless they hold links. */
const MIN_COPY_BYTES = 40;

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
  const { entries, rules } = indexed;
  const { notes, skipped } = sortOut(indexed, withheld);
  const indexOf = new Map(notes.map(({ path }, index) => [path, index]));
  const links = linksOf(
    linkTable,
    [...entries.keys()].map((path) => indexOf.get(path)),
  );
  const referencesOf = referencer({ resolve, entries, indexOf, skipped });

  function passagesOf(note: number): Passage[] {
    const path = notes[note]?.path;
    if (path === undefined) return [];
    const { passages, ages } = contentsOf(path);
    return passages
      .map(({ text, line, role, spans }, at) => {
        const references = referencesOf(spans, path);
        const [, writtenMs = null, wasThereAtFirst] = ages[at] ?? [];
        return references && { text, line, role, references, writtenMs: wasThereAtFirst ? null : writtenMs };
      })
      .filter((passage) => passage !== null);
  }

  return { graph: { dialect: rules.dialect, notes, links, skipped }, passagesOf };
}

/** `indexAt` gives each entry's place in the graph, if it has one. */
function linksOf(table: LinkTable, indexAt: readonly (number | undefined)[]): Link[] {
  const links: Link[] = [];
  indexAt.forEach((from, place) => {
    for (const target of table[place] ?? []) {
      const to = indexAt[target];
      if (from !== undefined && to !== undefined) links.push({ from, to });
    }
  });
  return links;
}

/** Parts the notes that are read from everything that is left out. */
function sortOut(
  indexed: Indexed,
  withheld: (path: string) => boolean,
): { notes: Note[]; skipped: Skipped[] } {
  const notes: Note[] = [];
  const skipped = new Map(indexed.skipped.map((each) => [each.path, each]));
  const skip = (path: string, kind: Skipped['kind'], reason: string): unknown =>
    skipped.set(path, { path, reason, kind });
  for (const entry of indexed.entries.values()) {
    const { path, facts, writtenMs, hash } = entry;
    if (facts.kind !== 'note') skip(path, facts.kind, facts.reason);
    else if (isCopy(entry, indexed)) skip(path, 'ignored', CONFLICT_COPY);
    else if (withheld(path)) skip(path, 'excluded', 'you chose never to see it');
    else
      notes.push({
        path,
        title: facts.title,
        names: facts.names,
        role: facts.role,
        writtenMs,
        contentHash: hash,
      });
  }
  // A note that could not be read is still excluded by its path.
  for (const { path, kind } of skipped.values()) {
    const isUnread = kind === 'unavailable' || (kind === 'ignored' && indexed.entries.has(path));
    const reason = isUnread && isNotePath(path) ? indexed.screen.whyExcluded(path) : undefined;
    if (reason !== undefined) skip(path, 'excluded', reason);
  }
  return { notes, skipped: [...skipped.values()].sort(byPath) };
}

function isCopy({ path, sketch, facts }: Entry, { entries, files }: Indexed): boolean {
  const original = entries.get(possibleOriginalOf(path) ?? '');
  if (!original || facts.kind !== 'note') return false;
  const isSubstantial = facts.pointers !== '' || (files.get(path)?.size ?? 0) >= MIN_COPY_BYTES;
  return isSubstantial && likeness(sketch, original.sketch) >= MIN_COPY_LIKENESS;
}
