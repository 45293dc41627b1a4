import { join } from 'node:path';
import type { SentenceModelKind } from '../../contract/calls/model.ts';
import type { Work } from '../../contract/work.ts';
import { downloadFiles, hubAddress } from '../download.ts';
import { SENTENCE_MODELS } from './catalog.ts';

/** Fetches what is missing of a sentence model into a folder of its own below `modelsFolder`, and gives that folder. */
export async function fetchSentenceModel(
  modelsFolder: string,
  kind: SentenceModelKind,
  work: Work,
): Promise<string> {
  const { name, weights, tokenizer } = SENTENCE_MODELS[kind];
  const folder = join(modelsFolder, name);
  await downloadFiles(hubAddress(), [tokenizer, weights], folder, work);
  return folder;
}
