import type { Reference } from '../../contract/graph.ts';
import { hashOf } from '../../text/hashing.ts';
import type { Lexicon } from '../../text/lexicon.ts';
import { freshAmong } from '../../text/lineage.ts';
import { Numbering } from '../../text/numbering.ts';
import { buildRows, placeOf, type Rows } from '../../text/sparse-rows.ts';
import { spliceOf } from '../../text/splice.ts';
import { tokensOfName } from './tokens.ts';

/** An unwritten `[[2024-11]]` or `[[June 2024]]` says when, and not what. */
export const DATE_NAME = /^(?:\p{L}+\.? )?(?:[\d\W]*|\d+\p{L}{2}, )(?:19|20)\d\d[\d\W_年月日]*$/u;

const KINDS = ['unwritten', 'tag', 'source'] as const;

type OtherReference = Exclude<Reference, { kind: 'note' }>;

/**
 * A target is what a link points at: a note, a tag, a web source or an unwritten page. A note's target id is its
 * index. The others are numbered after the notes, and each column here has an entry for each of them.
 */
export interface Targets {
  readonly first: number;
  /** Hashes of the kind and the name, sorted. */
  readonly keys: Float64Array;
  readonly kinds: Uint8Array;
  /** 1 where the name is a date. */
  readonly dates: Uint8Array;
  /** For a source, the key that its site's front page would have. Otherwise 0. */
  readonly sites: Float64Array;
  /** The tokens of a tag's or an unwritten page's name. */
  readonly names: Rows;
}

export function targetCount({ first, keys }: Targets): number {
  return first + keys.length;
}

export function kindOfTarget({ first, kinds }: Targets, target: number): Reference['kind'] {
  return target < first ? 'note' : (KINDS[kinds[target - first] ?? -1] ?? 'note');
}

/** -1 for one that only signposts point at. */
export function targetOf({ first, keys }: Targets, reference: Reference): number {
  if (reference.kind === 'note') return reference.note;
  const place = placeOf(keys, keyOf(reference.kind, nameOf(reference)));
  return place < 0 ? -1 : first + place;
}

interface TargetWriter {
  /** An id that holds until `settle`. The old targets that are not notes keep their order, after the notes. */
  readonly idOf: (reference: Reference) => number;
  /** The targets that these references use, and by id until now the id from now on, or -1. */
  readonly settle: (references: Rows) => { targets: Targets; renumbered: Int32Array };
}

export function targetWriter(notes: number, lexicon: Lexicon, before?: Targets): TargetWriter {
  const numbering = new Numbering(before?.keys);
  const known = numbering.size;
  const added: { kind: OtherReference['kind']; name: string }[] = [];
  return {
    idOf(reference) {
      if (reference.kind === 'note') return reference.note;
      const name = nameOf(reference);
      const number = numbering.add(keyOf(reference.kind, name));
      if (number === known + added.length) added.push({ kind: reference.kind, name });
      return notes + number;
    },
    settle({ items }) {
      const isUsed = new Uint8Array(notes + numbering.size);
      for (let at = 0; at < items.length; at++) isUsed[items[at] ?? 0] = 1;
      const { keys, renumbered } = numbering.settle(isUsed.subarray(notes));
      const numbers = new Int32Array(keys.length).map((_, place) => numbering.find(keys[place] ?? 0));
      const origins = numbers.map((number) => (number < known ? number : -1));
      const fresh = freshAmong(origins).flatMap((place) => added[(numbers[place] ?? 0) - known] ?? []);
      const { column, rows } = spliceOf(origins);
      const wordsOf = ({ kind, name }: (typeof added)[number]): readonly number[] =>
        kind === 'source' ? [] : tokensOfName(lexicon, name);
      const names = fresh.map(wordsOf);
      return {
        targets: {
          first: notes,
          keys,
          kinds: column(before?.kinds, new Uint8Array(fresh.map(({ kind }) => KINDS.indexOf(kind)))),
          dates: column(before?.dates, new Uint8Array(fresh.map(({ name }) => Number(DATE_NAME.test(name))))),
          sites: column(
            before?.sites,
            new Float64Array(fresh.map(({ kind, name }) => (kind === 'source' ? siteKeyOf(name) : 0))),
          ),
          names: rows(
            before?.names,
            buildRows(names.length, (at) => names[at] ?? []),
          ),
        },
        renumbered: new Int32Array(isUsed.length).map((_, id) =>
          id < notes ? id : isUsed[id] ? notes + (renumbered[id - notes] ?? 0) : -1,
        ),
      };
    },
  };
}

/** The name of a tag or an unwritten link, or the address of a source without its scheme. */
function nameOf(reference: OtherReference): string {
  return reference.kind === 'source'
    ? reference.url.replace(/^https?:\/\/(www\.)?|\/?(#\w[^/]*)?$/g, '')
    : reference.name.toLowerCase();
}

function keyOf(kind: OtherReference['kind'], name: string): number {
  return hashOf(name, KINDS.indexOf(kind) + 1);
}

function siteKeyOf(address: string): number {
  return keyOf('source', address.split(/[/?]/, 1)[0] ?? '');
}
