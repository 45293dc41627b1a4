import type { Note, Skipped } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { hashOf, mixHash } from '../../text/hashing.ts';
import {
  changedRows,
  freshAmong,
  isUnchanged,
  lineageOf,
  versionedByPath,
  type Lineage,
  type Versioned,
} from '../../text/lineage.ts';
import { buildRows, renumber, rowOf, rowStart, RowWriter, type Rows } from '../../text/sparse-rows.ts';
import { spliceOf } from '../../text/splice.ts';
import { digest } from '../files/note-file.ts';
import { pace } from '../files/pace.ts';
import { loadArrays, saveArrays } from '../index/array-file.ts';
import { unpackPointers } from '../index/packing.ts';
import { parserOf } from '../index/read-entry.ts';
import type { Indexed } from '../index/update.ts';
import { catalogNameOf } from './catalog.ts';
import type { Referencer } from './references.ts';
import { shortHashOf, type Resolver } from './resolver.ts';

/** Raise this with any change to the table, or to where a pointer leads. */
const LINKS_VERSION = '3';

const OUTCOMES = { plain: 0, skipped: 1, withheld: 2 };

/** Where each note's links lead. Every column is by note, which is known by its path and has its text as its version. */
export interface LinkTable extends Versioned {
  /** See `rulesVersionOf`. */
  readonly rules: string;
  /** The notes that it links to, sorted. */
  readonly linked: Rows;
  /** A hash of where each of its pointers leads. */
  readonly destinations: Float64Array;
  /** Hashes of the names and keys that its pointers looked up. */
  readonly asked: Rows;
  /** Hashes of those that it can be found by, and of its headings. */
  readonly offered: Rows;
}

interface Linkable {
  readonly indexed: Indexed;
  readonly notes: readonly Note[];
  readonly skipped: readonly Skipped[];
  readonly indexOf: ReadonlyMap<string, number>;
  readonly resolver: Resolver;
  readonly referencer: Referencer;
}

/** By path: the notes that arrows on a canvas lead to from it. */
type Drawn = ReadonlyMap<string, readonly string[]>;

/**
 * Follows the links of the notes that have changed, and of those that ask for a name which has come or gone. With no
 * file, nothing is kept.
 */
export async function linkTableOf(
  folder: Linkable,
  file: string | null,
  work: Work,
): Promise<LinkTable & { readonly mayHaveLostNotes: boolean }> {
  const drawn = arrowsOf(folder);
  const versionOf = ({ path, contentHash }: Note): number =>
    hashOf(contentHash + (drawn.get(path)?.join('\0') ?? ''));
  const today = { ...versionedByPath(folder.notes, versionOf), rules: rulesVersionOf(folder) };
  const stored = file === null ? undefined : loadArrays<LinkTable>(file, LINKS_VERSION);
  const traced = lineageOf(today, stored);
  const mayHaveLostNotes = !stored || traced.places.includes(-1);
  const kept = stored?.rules === today.rules ? stored : undefined;
  if (kept && isUnchanged(traced)) return { ...kept, mayHaveLostNotes };

  const lineage = kept ? traced : lineageOf(today);
  const edited = freshAmong(lineage.origins);
  const offeredAnew = buildRows(edited.length, (at) => offeredBy(folder, edited[at] ?? 0));
  const origins = kept
    ? withoutAskers(lineage, kept, namesChanged(lineage, kept, offeredAnew))
    : lineage.origins;
  const fresh = await followLinks(folder, { drawn, keys: today.keys }, freshAmong(origins), work);
  if (kept) renumber(kept.linked, lineage.places);
  const { rows, column } = spliceOf(origins);
  const table = {
    ...today,
    linked: rows(kept?.linked, fresh.linked),
    destinations: column(kept?.destinations, fresh.destinations),
    asked: rows(kept?.asked, fresh.asked),
    offered: spliceOf(lineage.origins).rows(kept?.offered, offeredAnew),
  };
  if (file !== null) saveArrays(file, LINKS_VERSION, table);
  return { ...table, mayHaveLostNotes };
}

function arrowsOf({ indexed, resolver }: Linkable): Drawn {
  const drawn = new Map<string, string[]>();
  for (const { canvas, ...ends } of indexed.arrows) {
    const [from, to] = [ends.from, ends.to].map(
      (target) => resolver({ kind: 'name', target }, canvas).paths[0],
    );
    if (from !== undefined && to !== undefined && !drawn.get(from)?.push(to)) drawn.set(from, [to]);
  }
  return drawn;
}

/** Stands for what a pointer is resolved by, beside the graph's notes: the dialect, and the files that are left out. */
function rulesVersionOf({ indexed: { entries, rules }, skipped }: Linkable): string {
  const leftOut = skipped.map(({ path, kind, reason }) => {
    const facts = entries.get(path)?.facts;
    const keys = facts && facts.kind !== 'ignored' ? facts.keys : [];
    return [path, kind, reason, facts?.kind, keys, facts?.kind === 'note' && facts.headings];
  });
  return digest(JSON.stringify([parserOf(rules), leftOut]));
}

function offeredBy({ indexed, notes }: Linkable, note: number): number[] {
  const path = notes[note]?.path ?? '';
  const facts = indexed.entries.get(path)?.facts;
  const names = facts?.kind === 'note' ? [...facts.keys, facts.headings ?? ''] : [];
  return [catalogNameOf(path), ...names].map(shortHashOf);
}

/** All that a note offered and offers, if it has come or gone, or if any of that differs. */
function namesChanged(lineage: Lineage, { offered }: LinkTable, offeredAnew: Rows): Set<number> {
  const offers = changedRows(
    lineage,
    (old) => [rowOf(offered, old)],
    (at) => [rowOf(offeredAnew, at)],
  );
  return new Set(offers.values().flatMap((row) => row));
}

/** Takes its origin from each note that asked for one of these names. */
function withoutAskers({ origins }: Lineage, { asked }: LinkTable, names: ReadonlySet<number>): Int32Array {
  if (names.size === 0) return origins;
  return origins.map((origin) => {
    if (origin < 0) return -1;
    for (let at = rowStart(asked, origin); at < rowStart(asked, origin + 1); at++)
      if (names.has(asked.items[at] ?? 0)) return -1;
    return origin;
  });
}

async function followLinks(
  { indexed, notes, indexOf, resolver, referencer }: Linkable,
  { drawn, keys }: { readonly drawn: Drawn; readonly keys: Float64Array },
  wanted: readonly number[],
  work: Work,
): Promise<Pick<LinkTable, 'linked' | 'destinations' | 'asked'>> {
  const [linked, asked] = [new RowWriter(), new RowWriter()];
  const destinations = new Float64Array(wanted.length);

  function follow(from: string): number {
    const facts = indexed.entries.get(from)?.facts;
    let hash = 1;
    const lead = (to: string): void => {
      const note = indexOf.get(to);
      hash = mixHash(hash, note === undefined ? hashOf(to, 2) : (keys[note] ?? 0));
      if (note !== undefined && to !== from) linked.push(note);
    };
    for (const pointer of facts?.kind === 'note' ? unpackPointers(facts.pointers) : []) {
      const resolution = resolver(pointer, from);
      resolution.paths.forEach(lead);
      for (const name of resolution.asked) asked.push(name);
      hash = mixHash(hash, OUTCOMES[referencer.outcomeOf(pointer, resolution.paths)]);
    }
    drawn.get(from)?.forEach(lead);
    linked.addAsSet();
    asked.add();
    return hash;
  }

  const { isDue, rest } = pace(work, 'Following links');
  for (const [done, note] of wanted.entries()) {
    destinations[done] = follow(notes[note]?.path ?? '');
    if (isDue()) await rest(done, wanted.length);
  }
  return { linked: linked.finish(), destinations, asked: asked.finish() };
}
