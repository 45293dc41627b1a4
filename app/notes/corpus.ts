import type { Corpus, Link, Note, Passage, Skipped } from '../contract/graph.ts';
import type { Work } from '../contract/work.ts';
import { hashOf, mixHash } from '../text/hashing.ts';
import { likeness } from '../text/min-hash.ts';
import { rowCount, rowStart, type Rows } from '../text/sparse-rows.ts';
import { CONFLICT_COPY, possibleOriginalOf } from './files/not-memory.ts';
import { digest } from './files/note-file.ts';
import { byPath, isNotePath } from './files/paths.ts';
import type { Contents, Entry } from './index/entry.ts';
import { parserOf } from './index/read-entry.ts';
import { fileIn } from './index/stamp.ts';
import type { Indexed } from './index/update.ts';
import { linkTableOf } from './links/link-table.ts';
import { createReferencer } from './links/references.ts';
import type { Resolve, Resolver } from './links/resolver.ts';
import { scopeOf } from './parse/outline.ts';
import type { PointerSpan } from './parse/parsed.ts';

/** Above this, a note named like a sync service's copy is one. Two notes from one template stay under it. */
const MIN_COPY_LIKENESS = 0.8;
/** Shorter notes are alike by chance, unless they hold links. */
const MIN_COPY_BYTES = 40;

interface Sources {
  readonly indexed: Indexed;
  readonly resolve: Resolve;
  readonly resolver: Resolver;
  /** Where the links are kept. */
  readonly linksFile: string | null;
  readonly contentsOf: (path: string) => Contents;
}

/** A passage as a stored quote is looked for in it. */
export interface CheckedPassage extends Passage {
  /** It is about an excluded note, and so is no part of the corpus. */
  readonly isWithheld: boolean;
}

/** A folder's corpus, and what it takes to check stored quotes against it. */
export interface Texts {
  readonly corpus: Corpus;
  /** Undefined for a file that is not in the corpus. */
  readonly titleOf: (path: string) => string | undefined;
  /** All of a note's passages. None for a file that is not in the corpus. */
  readonly passagesAt: (path: string) => readonly CheckedPassage[];
  /** The notes that a passage, or one that it is nested under, links to. Excluded ones are among them. */
  readonly subjectsOf: (path: string, passage: number) => string[];
  readonly pointsAtExcluded: (spans: readonly PointerSpan[], from: string) => boolean;
  /** When the passage at a line was written. For words that the first read found, that is their file's time then. */
  readonly writtenMsAt: (path: string, line: number) => number | undefined;
  /** Changes whenever a file does, or the passages that are withheld from it. */
  readonly versionOf: (path: string) => string;
  /** Changes whenever the excluded notes do. */
  readonly excludedVersion: string;
  /** False if every note that the last read found is still in the corpus. */
  readonly mayHaveLostNotes: boolean;
}

export async function textsOf(
  { indexed, resolve, resolver, linksFile, contentsOf }: Sources,
  work: Work,
): Promise<Texts> {
  const { entries, rules } = indexed;
  const { notes, skipped } = sortOut(indexed);
  const indexOf = new Map<string, number>();
  notes.forEach(({ path }, note) => indexOf.set(path, note));
  const referencer = createReferencer({ resolve, entries, indexOf, skipped });
  const { referencesOf, notesLinkedBy, excludedAmong, excludedVersion } = referencer;
  const { linked, versions, destinations, mayHaveLostNotes } = await linkTableOf(
    { indexed, notes, skipped, indexOf, resolver, referencer },
    linksFile,
    work,
  );
  const rulesHash = hashOf(parserOf(rules));

  function passagesAt(path: string): CheckedPassage[] {
    if (!indexOf.has(path)) return [];
    const { passages, ages } = contentsOf(path);
    const withheld = new Uint8Array(passages.length);
    const resolved = passages.map(({ spans }, at) => {
      const references = referencesOf(spans, path);
      if (references === null && !withheld[at]) {
        const { first, end } = scopeOf(passages, at);
        withheld.fill(1, first, end);
      }
      return references ?? [];
    });
    return passages.map(({ text, line, role }, at) => {
      const [, writtenMs = null, wasThereAtFirst] = ages[at] ?? [];
      return {
        text,
        line,
        role,
        references: resolved[at] ?? [],
        writtenMs: wasThereAtFirst ? null : writtenMs,
        isWithheld: withheld[at] === 1,
      };
    });
  }

  function subjectsOf(path: string, passage: number): string[] {
    const { passages } = contentsOf(path);
    const linked = passages.flatMap(({ spans }, at) => {
      const { first, end } = scopeOf(passages, at);
      return first <= passage && passage < end ? notesLinkedBy(spans, path) : [];
    });
    return [...new Set(linked)];
  }

  function versionOf(path: string): string {
    const { hash, facts } = entries.get(path) ?? {};
    const isRead = facts?.kind === 'note' && indexOf.has(path);
    return digest(JSON.stringify([parserOf(rules), hash, isRead && excludedAmong(facts.pointers, path)]));
  }

  return {
    corpus: {
      graph: { dialect: rules.dialect, notes, links: linksOf(linked), skipped },
      versionOf: (note) => mixHash(mixHash(rulesHash, versions[note] ?? 0), destinations[note] ?? 0),
      passagesOf: (note) => passagesAt(notes[note]?.path ?? '').filter(({ isWithheld }) => !isWithheld),
    },
    titleOf: (path) => notes[indexOf.get(path) ?? -1]?.title,
    passagesAt,
    subjectsOf,
    writtenMsAt(path, line) {
      const { passages, ages } = contentsOf(path);
      return ages[passages.findIndex((passage) => passage.line === line)]?.[1];
    },
    pointsAtExcluded: (spans, from) => referencesOf(spans, from) === null,
    versionOf,
    excludedVersion,
    mayHaveLostNotes,
  };
}

function linksOf(linked: Rows): Link[] {
  const links: Link[] = [];
  for (let from = 0, at = 0; from < rowCount(linked); from++)
    for (; at < rowStart(linked, from + 1); at++) links.push({ from, to: linked.items[at] ?? 0 });
  return links;
}

/** Parts the notes that are read from everything that is left out. */
function sortOut(indexed: Indexed): { notes: Note[]; skipped: Skipped[] } {
  const notes: Note[] = [];
  const skipped = new Map(indexed.skipped.map((each) => [each.path, each]));
  const skip = (path: string, kind: Skipped['kind'], reason: string): unknown =>
    skipped.set(path, { path, reason, kind });
  for (const entry of indexed.entries.values()) {
    const { path, facts, writtenMs, hash } = entry;
    if (facts.kind !== 'note') skip(path, facts.kind, facts.reason);
    else if (isCopy(entry, indexed)) skip(path, 'ignored', CONFLICT_COPY);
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

function isCopy({ path, stamp, sketch, facts }: Entry, { entries }: Indexed): boolean {
  const original = entries.get(possibleOriginalOf(path) ?? '');
  if (!original || facts.kind !== 'note') return false;
  const isSubstantial = facts.pointers !== '' || fileIn(stamp).size >= MIN_COPY_BYTES;
  return isSubstantial && likeness(sketch, original.sketch) >= MIN_COPY_LIKENESS;
}
