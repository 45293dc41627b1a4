import type { Corpus } from '../../contract/graph.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import { prepareFloor, type Floor } from '../../floor/index/floor.ts';
import { INDEX_VERSION, updateFloorIndex, type FloorIndex } from '../../floor/index/update.ts';
import { loadArrays, saveArrays } from '../../notes/index/array-file.ts';
import { release } from '../../text/splice.ts';
import { rankingVersion } from './ranking-version.ts';

/** Opens a floor from the index in `file`, and stores that anew if a note has changed. With no file, it is built. */
export function openFloor(
  corpus: Corpus,
  file: string | undefined,
  embeddings: Embeddings | null,
  { report }: Work,
): Floor {
  const version = `${INDEX_VERSION} ${rankingVersion()}`;
  const kept = file === undefined ? undefined : loadArrays<FloorIndex>(file, version);
  const index = updateFloorIndex(corpus, kept, report);
  if (file !== undefined && index !== kept) saveArrays(file, version, index);
  release(index.corpus.tokens.items);
  return prepareFloor(corpus, index, embeddings);
}
