import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { SENTENCE_MODELS } from '../../../app/model/sentences/catalog.ts';
import { MODEL_CACHE } from '../../../build/scripts/sentence-model.ts';
import { serve } from './scripted-server.ts';

/** A hub that has the real English sentence model, at its pinned revision only. */
export function startCachedHub() {
  const { name, weights } = SENTENCE_MODELS.english;
  return serve(({ path }, response) =>
    path.startsWith(`/${weights.repository}/resolve/${weights.revision}/`)
      ? response.end(readFileSync(join(MODEL_CACHE, name, basename(path))))
      : response.writeHead(404).end(),
  );
}
