import manifest from '../../../package.json' with { type: 'json' };
import type { Corpus } from '../../contract/graph.ts';
import type { Embeddings } from '../../contract/sentence-model.ts';
import * as weights from '../../floor/weights.ts';
import { hashOf, mixHash } from '../../text/hashing.ts';

/** Changes with any weight, and with any release of Lull. */
export function rankingVersion(): string {
  // Sorted, since tools differ in how they order a module's exports.
  const ranking = Object.entries(weights).sort(([one], [other]) => (one < other ? -1 : 1));
  return hashOf(JSON.stringify([manifest.version, ranking])).toString(36);
}

/** Waiting pairs are scored again when this changes: with the ranking, or with any note or vector. */
export function scoresVersionOf({ graph, versionOf }: Corpus, embeddings: Embeddings | null): string {
  const first = hashOf(`${rankingVersion()} ${embeddings?.version}`);
  return graph.notes
    .reduce((hash, { path }, note) => mixHash(hashOf(path, hash), versionOf(note)), first)
    .toString(36);
}
