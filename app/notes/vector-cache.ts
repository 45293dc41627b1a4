import { existsSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Passage } from '../contract/graph.ts';
import type { Embeddings, Sentence } from '../contract/sentence-model.ts';
import type { Texts } from './corpus.ts';
import { discardCache, isDamage } from './index/cache-file.ts';
import { openVectorStore, type EmbeddedNote, type VectorStore } from './index/vector-store.ts';

/** The sentence vectors of a folder that has just been read. Notes are indexes into its graph. */
export interface VectorCache {
  /** Null if this model has read nothing here. */
  readonly embeddingsBy: (model: string) => Embeddings | null;
  /** The notes that this model has not read as they are now. Another model's vectors are deleted. */
  readonly staleNotes: (model: string) => number[];
  /** Those that are stored of a note's passages of today. */
  readonly sentencesOf: Embeddings['sentencesOf'];
  readonly save: (notes: ReadonlyMap<number, readonly Sentence[]>) => void;
  /** Leaves nothing in the file of a passage that has since been changed or withheld. */
  readonly compact: () => void;
  readonly close: () => void;
}

const checksumOf = (passage: Passage | undefined): number => crc32(passage?.text ?? '');

/** Opening it deletes the vectors of notes that are excluded or gone. No file is made until some are saved. */
export function openVectorCache(file: string | null, { corpus, versionOf }: Texts): VectorCache {
  const { notes } = corpus.graph;
  const pathOf = (note: number): string => notes[note]?.path ?? '';
  let store: VectorStore | undefined;
  let indexByPath: ReadonlyMap<string, number> | undefined;
  const indexOf = (path: string): number | undefined =>
    (indexByPath ??= new Map(notes.map((note, index) => [note.path, index]))).get(path);

  function close(): void {
    store?.close();
    store = undefined;
  }

  /** A damaged file is thrown away, and the work goes on over an empty one. */
  function withStore<T>(use: (store: VectorStore) => T): T {
    try {
      return use((store ??= openVectorStore(file)));
    } catch (error) {
      if (file === null || !isDamage(error)) throw error;
      close();
      discardCache(file);
      return use((store = openVectorStore(file)));
    }
  }

  /** A renamed note is known by its version, and keeps its vectors. */
  function followNotes({ versions, move }: VectorStore): void {
    const stored = versions();
    const orphans = [...stored].filter(([path]) => indexOf(path) === undefined);
    if (orphans.length === 0) return;
    const arrivals = new Map(
      notes.flatMap(({ path }) => (stored.has(path) ? [] : [[versionOf(path), path]])),
    );
    move(orphans.map(([path, version]) => [path, arrivals.get(version)]));
  }

  function changedNotes({ versions }: VectorStore): number[] {
    const stored = versions();
    return notes.flatMap(({ path }, note) => (stored.get(path) === versionOf(path) ? [] : note));
  }

  function sentencesOf(note: number): Sentence[] {
    const stored = withStore(({ sentencesAt }) => sentencesAt(pathOf(note)));
    const byPassage = Map.groupBy(stored, ({ checksum }) => checksum);
    return (stored.length > 0 ? corpus.passagesOf(note) : []).flatMap((each, passage) => {
      const checksum = checksumOf(each);
      const sentences = byPassage.get(checksum) ?? [];
      // A passage that the note repeats counts once.
      byPassage.delete(checksum);
      return sentences.map(({ start, end, vector, substance }) => ({
        passage,
        start,
        end,
        vector,
        substance,
      }));
    });
  }

  function toStored(
    note: number,
    sentences: readonly Sentence[],
    version = versionOf(pathOf(note)),
  ): EmbeddedNote {
    const passages = corpus.passagesOf(note);
    return {
      path: pathOf(note),
      version,
      sentences: sentences.map(({ passage, ...rest }) => ({
        ...rest,
        checksum: checksumOf(passages[passage]),
      })),
    };
  }

  if (file !== null && existsSync(file)) withStore(followNotes);

  return {
    embeddingsBy(model) {
      const state = store && withStore((opened) => opened.state());
      if (state?.model !== model || state.size === 0) return null;
      return {
        model,
        version: `${model} ${state.saves}`,
        size: state.size,
        sentencesOf,
        forSketches: (visit) =>
          withStore(({ forSketches }) =>
            forSketches((path, sketches) => {
              const note = indexOf(path);
              if (note !== undefined) visit(note, sketches);
            }),
          ),
      };
    },
    staleNotes: (model) =>
      withStore((opened) => {
        opened.useModel(model);
        return changedNotes(opened);
      }),
    sentencesOf,
    save: (embedded) =>
      withStore(({ save }) => save([...embedded].map(([note, sentences]) => toStored(note, sentences)))),
    compact() {
      if (!store) return;
      withStore((opened) => {
        opened.save(changedNotes(opened).map((note) => toStored(note, sentencesOf(note), '')));
        opened.compact();
      });
    },
    close,
  };
}
