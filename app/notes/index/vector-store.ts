import type { Database } from 'better-sqlite3';
import type { Sentence } from '../../contract/sentence-model.ts';
import { sketchOf } from '../../text/dense-vectors.ts';
import { openCache } from './cache-file.ts';

const VERSION = 1;

// The sketches have a table of their own, since every search reads them all and few of the vectors.
const SCHEMA = `
DROP TABLE IF EXISTS sketches;
DROP TABLE IF EXISTS vectors;
DROP TABLE IF EXISTS state;
CREATE TABLE sketches (path TEXT PRIMARY KEY, version TEXT NOT NULL, size INTEGER NOT NULL, bits BLOB NOT NULL) STRICT;
CREATE TABLE vectors (
  path TEXT PRIMARY KEY REFERENCES sketches ON DELETE CASCADE ON UPDATE CASCADE,
  places BLOB NOT NULL,
  components BLOB NOT NULL
) STRICT;
CREATE TABLE state (model TEXT NOT NULL, saves INTEGER NOT NULL) STRICT;
INSERT INTO state VALUES ('', 0);
`;

/** The passage's checksum, the start, the end and the substance. */
const PLACE_NUMBERS = 4;

/** It names its passage by a checksum of the text, so that it outlasts edits to the rest of the note. */
export interface StoredSentence extends Omit<Sentence, 'passage'> {
  readonly checksum: number;
}

export interface EmbeddedNote {
  readonly path: string;
  /** Of the note as it was embedded. */
  readonly version: string;
  readonly sentences: readonly StoredSentence[];
}

/** One folder's sentence vectors. It holds none of the words. */
export interface VectorStore {
  readonly state: () => { readonly model: string; readonly saves: number; readonly size: number };
  /** Empties it, if it holds another model's vectors. */
  readonly useModel: (model: string) => void;
  /** By path. */
  readonly versions: () => Map<string, string>;
  readonly sentencesAt: (path: string) => StoredSentence[];
  readonly forSketches: (visit: (path: string, sketches: Int32Array) => void) => void;
  readonly save: (notes: readonly EmbeddedNote[]) => void;
  /** Moves each note to its new path, or deletes it where it has none. */
  readonly move: (moves: readonly (readonly [from: string, to: string | undefined])[]) => void;
  readonly compact: () => void;
  readonly close: () => void;
}

/** With no file, it is kept in memory. */
export function openVectorStore(file: string | null): VectorStore {
  return openCache(file, { version: VERSION, schema: SCHEMA }, storeOver);
}

function storeOver(database: Database): VectorStore {
  const selectState = database.prepare<[], ReturnType<VectorStore['state']>>(
    'SELECT model, saves, (SELECT total(size) FROM sketches) AS size FROM state',
  );
  const selectVersions = database.prepare<[], [string, string]>('SELECT path, version FROM sketches').raw();
  const selectSketches = database
    .prepare<[], [string, Buffer]>('SELECT path, bits FROM sketches WHERE size > 0')
    .raw();
  const selectVectors = database
    .prepare<[string], [Buffer, Buffer]>('SELECT places, components FROM vectors WHERE path = ?')
    .raw();
  const putSketches = database.prepare('REPLACE INTO sketches VALUES (?, ?, ?, ?)');
  const putVectors = database.prepare('REPLACE INTO vectors VALUES (?, ?, ?)');
  const rename = database.prepare('UPDATE OR REPLACE sketches SET path = ? WHERE path = ?');
  const remove = database.prepare('DELETE FROM sketches WHERE path = ?');
  const countSave = database.prepare('UPDATE state SET saves = saves + 1');
  const setModel = database.prepare<{ model: string }>(
    'UPDATE state SET model = @model WHERE model <> @model',
  );

  function put({ path, version, sentences }: EmbeddedNote): void {
    const places = sentences.flatMap(({ checksum, start, end, substance }) => [
      checksum,
      start,
      end,
      substance,
    ]);
    const vectors = sentences.map(({ vector }) => vector);
    putSketches.run(path, version, sentences.length, joined(vectors.map(sketchOf)));
    if (sentences.length > 0) putVectors.run(path, joined([Float64Array.from(places)]), joined(vectors));
  }

  function forAll<T>(items: readonly T[], write: (item: T) => void): void {
    if (items.length === 0) return;
    database
      .transaction(() => {
        items.forEach(write);
        countSave.run();
      })
      .immediate();
  }

  return {
    state: () => selectState.get() ?? { model: '', saves: 0, size: 0 },
    useModel: database.transaction((model: string) => {
      if (setModel.run({ model }).changes > 0) database.exec('DELETE FROM sketches');
    }),
    versions: () => new Map(selectVersions.iterate()),
    sentencesAt(path) {
      const row = selectVectors.get(path);
      return row ? unpack(new Float64Array(aligned(row[0])), new Int8Array(aligned(row[1]))) : [];
    },
    forSketches(visit) {
      for (const [path, bits] of selectSketches.iterate()) visit(path, new Int32Array(aligned(bits)));
    },
    save: (notes) => forAll(notes, put),
    move: (moves) =>
      forAll(moves, ([from, to]) => (to === undefined ? remove.run(from) : rename.run(to, from))),
    compact: () => void database.exec('VACUUM'),
    close: () => void database.close(),
  };
}

function joined(arrays: readonly ArrayBufferView[]): Buffer {
  return Buffer.concat(
    arrays.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
  );
}

/** A blob may start at any byte of a larger buffer, where wider numbers cannot be read. */
function aligned({ buffer, byteOffset, byteLength }: Buffer): ArrayBufferLike {
  return byteLength === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);
}

function unpack(places: Float64Array, components: Int8Array): StoredSentence[] {
  const count = places.length / PLACE_NUMBERS;
  const width = components.length / count;
  return Array.from({ length: count }, (_, at) => {
    const [checksum = 0, start = 0, end = 0, substance = 0] = places.subarray(at * PLACE_NUMBERS);
    return { checksum, start, end, substance, vector: components.subarray(at * width, (at + 1) * width) };
  });
}
