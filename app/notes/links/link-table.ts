import type { Note } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { hashOf, mixHash } from '../../text/hashing.ts';
import { RowWriter, type Rows } from '../../text/sparse-rows.ts';
import { freshAmong, spliceOf } from '../../text/splice.ts';
import { pace } from '../files/pace.ts';
import { folderOf } from '../files/paths.ts';
import { loadArrays, saveArrays } from '../index/array-file.ts';
import { unpackPointers } from '../index/packing.ts';
import { parserOf } from '../index/read-entry.ts';
import type { Indexed } from '../index/update.ts';
import type { Referencer } from './references.ts';
import type { Resolve } from './resolver.ts';

/** Where each note's links lead. Notes are indexes into the graph. */
export interface LinkTable {
  /** By note: the notes that it links to, sorted. */
  readonly linked: Rows;
  /** By note: a hash of its text. */
  readonly texts: Float64Array;
  /** By note: a hash of where each of its pointers leads. */
  readonly destinations: Float64Array;
}

interface Linkable {
  readonly indexed: Indexed;
  readonly notes: readonly Note[];
  readonly indexOf: ReadonlyMap<string, number>;
  readonly resolve: Resolve;
  readonly referencer: Referencer;
}

/**
 * An edit changes only that note's links. A change of any name can change where anyone's lead, so then all are
 * followed again. With no file, nothing is kept.
 */
export async function linkTableOf(folder: Linkable, file: string | null, work: Work): Promise<LinkTable> {
  const { notes } = folder;
  const version = namesVersionOf(folder);
  const kept = file === null ? undefined : loadArrays<LinkTable>(file, version);
  const texts = new Float64Array(notes.length);
  const origins = new Int32Array(notes.length);
  notes.forEach(({ contentHash }, note) => {
    texts[note] = hashOf(contentHash);
    origins[note] = kept?.texts[note] === texts[note] ? note : -1;
  });
  if (kept && !origins.includes(-1)) return kept;

  const fresh = await followLinks(folder, freshAmong(origins), work);
  const { rows, column } = spliceOf(origins);
  const table = {
    linked: rows(kept?.linked, fresh.linked),
    texts,
    destinations: column(kept?.destinations, fresh.destinations),
  };
  if (file !== null) saveArrays(file, version, table);
  return table;
}

/** Stands for all that a pointer is resolved by, and for which files are the graph's notes. */
function namesVersionOf({ indexed: { entries, rules, arrows }, indexOf, referencer }: Linkable): string {
  let hash = hashOf(JSON.stringify([parserOf(rules), arrows, referencer.skippedVersion]));
  for (const { path, facts } of entries.values()) {
    hash = mixHash(hashOf(path, hashOf(facts.kind, hash)), Number(indexOf.has(path)));
    if (facts.kind !== 'ignored') for (const key of facts.keys) hash = hashOf(key, hash);
    if (facts.kind === 'note') hash = hashOf(facts.headings ?? '', hash);
  }
  return String(hash);
}

async function followLinks(
  { indexed, notes, indexOf, resolve, referencer }: Linkable,
  wanted: readonly number[],
  work: Work,
): Promise<Omit<LinkTable, 'texts'>> {
  const drawn = Map.groupBy(
    indexed.arrows.flatMap(({ canvas, ...ends }) => {
      const [from, to] = [ends.from, ends.to].map((target) => resolve({ kind: 'name', target }, canvas)[0]);
      return from === undefined || to === undefined ? [] : { from, to };
    }),
    ({ from }) => from,
  );
  const linked = wanted.map((): number[] => []);
  const destinations = new Float64Array(wanted.length);
  const pathAt = (at: number): string => notes[wanted[at] ?? 0]?.path ?? '';

  function follow(at: number): void {
    const from = pathAt(at);
    const facts = indexed.entries.get(from)?.facts;
    let hash = 1;
    const lead = (to: string): void => {
      const note = indexOf.get(to);
      hash = mixHash(hashOf(to, hash), Number(note === undefined));
      if (note !== undefined && to !== from) linked[at]?.push(note);
    };
    for (const pointer of facts?.kind === 'note' ? unpackPointers(facts.pointers) : []) {
      const paths = resolve(pointer, from);
      paths.forEach(lead);
      hash = mixHash(hash, Number(paths.length === 0 && referencer.namesSkipped(pointer)));
    }
    for (const { to } of drawn.get(from) ?? []) lead(to);
    destinations[at] = hash;
  }

  const { isDue, rest } = pace(work, 'Following links');
  // A subfolder at a time, which is how `resolve` remembers.
  const order = [...Map.groupBy(wanted.keys(), (at) => folderOf(pathAt(at))).values()].flat();
  for (const [done, at] of order.entries()) {
    follow(at);
    if (isDue()) await rest(done, order.length);
  }
  const writer = new RowWriter();
  for (const row of linked) writer.addAsSet(row);
  return { linked: writer.finish(), destinations };
}
