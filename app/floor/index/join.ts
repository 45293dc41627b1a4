import type { Corpus } from '../../contract/graph.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';

// Makes several folders look like one to the floor. Their notes are numbered one folder after another.

export interface Part {
  /** Goes before each of its paths. */
  readonly prefix: string;
  readonly corpus: Corpus;
  readonly embeddings: Embeddings | null;
}

interface PlacedPart extends Part {
  /** The number of its first note. */
  readonly first: number;
}

function place(parts: readonly Part[]): { placed: PlacedPart[]; byNote: PlacedPart[] } {
  const byNote: PlacedPart[] = [];
  const placed = parts.map((part) => {
    const own = { ...part, first: byNote.length };
    for (let left = part.corpus.graph.notes.length; left > 0; left--) byNote.push(own);
    return own;
  });
  return { placed, byNote };
}

export function joinCorpora(parts: readonly Part[]): Corpus {
  const { placed, byNote } = place(parts);
  return {
    graph: {
      dialect: 'markdown',
      notes: placed.flatMap(({ prefix, corpus }, folder) =>
        corpus.graph.notes.map((note) => ({ ...note, folder, path: prefix + note.path })),
      ),
      links: placed.flatMap(({ first, corpus }) =>
        corpus.graph.links.map(({ from, to }) => ({ from: first + from, to: first + to })),
      ),
      skipped: [],
    },
    versionOf(note) {
      const part = byNote[note];
      return part?.corpus.versionOf(note - part.first) ?? 0;
    },
    passagesOf(note) {
      const part = byNote[note];
      if (!part) return [];
      return part.corpus.passagesOf(note - part.first).map((passage) => ({
        ...passage,
        references: passage.references.map((reference) =>
          reference.kind === 'note' ? { ...reference, note: part.first + reference.note } : reference,
        ),
      }));
    },
  };
}

/** Two models' vectors cannot be compared, so only those of the model that has read the most are taken. */
export function joinEmbeddings(parts: readonly Part[]): Embeddings | null {
  const { placed, byNote } = place(parts);
  const sizeOf = (read: readonly PlacedPart[]): number =>
    read.reduce((sum, { embeddings }) => sum + (embeddings?.size ?? 0), 0);
  const [read = []] = [...Map.groupBy(placed, ({ embeddings }) => embeddings?.model).values()].sort(
    (one, other) => sizeOf(other) - sizeOf(one),
  );
  const model = read[0]?.embeddings?.model;
  if (model === undefined) return null;
  return {
    model,
    version: read.map(({ embeddings }) => embeddings?.version).join(),
    size: sizeOf(read),
    sentencesOf(note) {
      const part = byNote[note];
      return part?.embeddings?.model === model ? part.embeddings.sentencesOf(note - part.first) : [];
    },
    forSketches(visit) {
      for (const { first, embeddings } of read)
        embeddings?.forSketches((note, sketches) => visit(first + note, sketches));
    },
  };
}
