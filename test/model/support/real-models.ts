import { cpSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SENTENCE_MODELS } from '../../../app/model/sentences/catalog.ts';

export const CACHE = join(homedir(), '.cache', 'lull');
export const MODELS = join(CACHE, 'models');
export const TOOLS = join(CACHE, 'model-tools');

export type TestModel = 'smollm2-135m' | 'smollm2-360m' | 'smollm2-1.7b' | 'minilm';

export const modelFile = (name: TestModel) => join(MODELS, `${name}.gguf`);
export const tool = (name: string) => join(TOOLS, 'bin', name);

/** Puts the real English sentence model into a data folder, as its download would. It needs `sentenceModel`. */
export function installSentenceModel(dataFolder: string) {
  const { name } = SENTENCE_MODELS.english;
  cpSync(join(MODELS, name), join(dataFolder, 'models', name), { recursive: true });
}

/** The settings that run a test model in the built-in runtime. */
export const builtIn = (name: TestModel = 'smollm2-360m') => ({
  file: modelFile(name),
  embeddingFile: modelFile('minilm'),
});
