import manifest from '../../../package.json' with { type: 'json' };
import type { Corpus } from '../../contract/graph.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import { prepareFloor, type Floor } from '../../floor/index/floor.ts';
import { INDEX_VERSION, updateFloorIndex, type FloorIndex } from '../../floor/index/update.ts';
import * as weights from '../../floor/weights.ts';
import { digest } from '../../notes/files/note-file.ts';
import { loadArrays, saveArrays } from '../../notes/index/array-file.ts';
import { release } from '../../text/splice.ts';

/** Opens a floor from the index in `file`, and stores that anew if a note has changed. With no file, it is built. */
export function openFloor(
  corpus: Corpus,
  file: string | undefined,
  embeddings: Embeddings | null,
  { report }: Work,
): Floor {
  // Sorted, since tools differ in how they order a module's exports.
  const version = digest(
    JSON.stringify([
      INDEX_VERSION,
      manifest.version,
      Object.entries(weights).sort(([a], [b]) => (a < b ? -1 : 1)),
    ]),
  );
  const kept = file === undefined ? undefined : loadArrays<FloorIndex>(file, version);
  const index = updateFloorIndex(corpus, kept, report);
  if (file !== undefined && index !== kept) saveArrays(file, version, index);
  release(index.corpus.tokens.items);
  return prepareFloor(corpus, index, embeddings);
}
