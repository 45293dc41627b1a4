// Fills a data folder's vector cache without the sentence model, which would need hours for the largest vault and
// can make nothing of made-up words. Usage: node test/bench/stand-in-vectors.ts FOLDER DATA_FOLDER
import { realpathSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { embedFolder } from '../../app/actions/model/embeddings.ts';
import { sentenceModelFor } from '../../app/actions/model/sentence-model.ts';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { installSentenceModel } from '../model/support/real-models.ts';

const WIDTH = 384;

/** The sum of a fixed random vector for each word, so that sentences which share words are near. */
function vectorOf(text: string): Float32Array {
  const vector = new Float32Array(WIDTH);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    for (let at = 0, state = crc32(word); at < WIDTH; at++) {
      state = Math.imul(state ^ (state >>> 15), 0x85ebca6b) + 1;
      vector[at] += (state >> 16) * Math.log(word.length);
    }
  }
  return vector;
}

const [root, home] = [realpathSync(process.argv[2]), homeAt(process.argv[3])];
installSentenceModel(home.root);
const exclude = { globs: [], tags: [], never: [] };
const reading = await readFolder({ root, indexFolder: home.indexFolder, exclude }, unwatched);
const model = sentenceModelFor({ home }, reading.corpus);
await embedFolder(
  { ...model, canRead: () => true, embed: async (texts) => texts.map(vectorOf) },
  reading,
  unwatched,
);
reading.close();
