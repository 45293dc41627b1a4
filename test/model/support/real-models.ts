import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { SENTENCE_MODELS } from '../../../app/model/sentences/catalog.ts';
import { MODEL_CACHE } from '../../../build/scripts/sentence-model.ts';

export const CACHE = join(homedir(), '.cache', 'lull');
export const TOOLS = join(CACHE, 'model-tools');

export type TestModel = 'smollm2-135m' | 'smollm2-360m' | 'smollm2-1.7b' | 'minilm';

export const modelFile = (name: TestModel) => join(MODEL_CACHE, `${name}.gguf`);
export const tool = (name: string) => join(TOOLS, 'bin', name);

/** Puts the real English sentence model into a data folder, as its download would. It needs `sentenceModel`. */
export function installSentenceModel(dataFolder: string) {
  const { name } = SENTENCE_MODELS.english;
  cpSync(join(MODEL_CACHE, name), join(dataFolder, 'models', name), { recursive: true });
}

/** Empty files in a sentence model's place, for tests that never load it. */
export function pretendDownloaded(dataFolder: string, kind: keyof typeof SENTENCE_MODELS) {
  const { name, weights, tokenizer } = SENTENCE_MODELS[kind];
  const folder = join(dataFolder, 'models', name);
  mkdirSync(folder, { recursive: true });
  for (const { file } of [weights, tokenizer]) writeFileSync(join(folder, basename(file)), '');
}

/** The settings that run a test model in the built-in runtime. */
export const builtIn = (name: TestModel = 'smollm2-360m') => ({
  file: modelFile(name),
  embeddingFile: modelFile('minilm'),
});
