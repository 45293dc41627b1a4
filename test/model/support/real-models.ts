import { homedir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(homedir(), '.cache', 'lull');
export const TOOLS = join(CACHE, 'model-tools');

export type TestModel = 'smollm2-135m' | 'smollm2-360m' | 'smollm2-1.7b' | 'minilm';

export const modelFile = (name: TestModel) => join(CACHE, 'models', `${name}.gguf`);
export const tool = (name: string) => join(TOOLS, 'bin', name);

/** The settings that run a test model in the built-in runtime. */
export const builtIn = (name: TestModel = 'smollm2-360m') => ({
  file: modelFile(name),
  embeddingFile: modelFile('minilm'),
});
