import { homedir } from 'node:os';
import { join } from 'node:path';
import { unwatched } from '../../app/contract/work.ts';
import { fetchSentenceModel } from '../../app/model/sentences/download.ts';

/** The packages and the tests take the model from the same place. */
export const MODEL_CACHE = join(homedir(), '.cache', 'lull', 'models');

/** The folder of the English sentence model, which is fetched and checked the first time. */
export function obtainSentenceModel(): Promise<string> {
  return fetchSentenceModel(MODEL_CACHE, 'english', unwatched);
}
