// Fetches the sentence model, and makes the GGUF files that the tests run from the publishers' own weights.
// Needs micromamba.
// Usage: node test/model/support/make-models.ts [smollm2-135m | smollm2-1.7b ...]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { obtainSentenceModel } from '../../../build/scripts/sentence-model.ts';
import { CACHE, modelFile, tool, TOOLS, type TestModel } from './real-models.ts';
import { startServer } from './start-server.ts';

const FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'special_tokens_map.json',
  'model.safetensors',
];

const RECIPES: Record<TestModel, { repository: string; quantisation?: string; extraFiles?: string[] }> = {
  'smollm2-135m': { repository: 'HuggingFaceTB/SmolLM2-135M-Instruct', quantisation: 'Q8_0' },
  'smollm2-360m': { repository: 'HuggingFaceTB/SmolLM2-360M-Instruct', quantisation: 'Q8_0' },
  'smollm2-1.7b': { repository: 'HuggingFaceTB/SmolLM2-1.7B-Instruct', quantisation: 'Q4_K_M' },
  minilm: {
    repository: 'sentence-transformers/all-MiniLM-L6-v2',
    extraFiles: ['modules.json', '1_Pooling/config.json'],
  },
};

async function request(url: string, init?: object): Promise<Response> {
  const reply = await fetch(url, init);
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}: ${await reply.text()}`);
  return reply;
}

/** Ollama converts safetensors without Python. It takes its input as blobs named by their digest. */
async function convert(name: TestModel, ollama: string, store: string): Promise<string> {
  const { repository, extraFiles = [] } = RECIPES[name];
  const files: Record<string, string> = {};
  for (const file of [...FILES, ...extraFiles]) {
    const part = join(store, 'part');
    const { body } = await request(`https://huggingface.co/${repository}/resolve/main/${file}`);
    await pipeline(Readable.fromWeb(body), createWriteStream(part));
    const hash = createHash('sha256');
    await pipeline(createReadStream(part), hash);
    const digest = hash.digest('hex');
    renameSync(part, join(store, 'blobs', `sha256-${digest}`));
    files[file] = `sha256:${digest}`;
  }
  const post = (path: string, body: object) =>
    request(ollama + path, { method: 'POST', body: JSON.stringify({ model: name, stream: false, ...body }) });
  await post('/api/create', { files });
  const { modelfile } = await (await post('/api/show', {})).json();
  return /^FROM (.+)$/m.exec(modelfile)[1];
}

async function make(name: TestModel): Promise<void> {
  const store = mkdtempSync(join(CACHE, 'converting-'));
  try {
    await using ollama = await startServer(tool('ollama'), '/api/version', (port) => ({
      args: ['serve'],
      env: { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_MODELS: store, OLLAMA_NO_CLOUD: '1', HOME: store },
    }));
    let made = await convert(name, ollama.origin, store);
    const { quantisation } = RECIPES[name];
    if (quantisation) {
      const quantised = join(store, 'quantised.gguf');
      // Ollama does not recognise SmolLM's way of splitting text, and writes the default one.
      const splitting = ['--override-kv', 'tokenizer.ggml.pre=str:smollm'];
      execFileSync(tool('llama-quantize'), [...splitting, made, quantised, quantisation], { stdio: 'pipe' });
      made = quantised;
    }
    renameSync(made, modelFile(name));
  } finally {
    rmSync(store, { recursive: true, force: true });
  }
}

console.log(await obtainSentenceModel());

if (!existsSync(tool('llama-server'))) {
  const packages = ['ollama=0.24.0=cpu*', 'llama.cpp=9222=cpu*'];
  execFileSync('micromamba', ['create', '-qy', '-p', TOOLS, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
}
for (const name of ['minilm', 'smollm2-360m', ...process.argv.slice(2)] as TestModel[]) {
  if (!(name in RECIPES)) throw new Error(`Choose from ${Object.keys(RECIPES).join(', ')}.`);
  mkdirSync(dirname(modelFile(name)), { recursive: true });
  if (!existsSync(modelFile(name))) await make(name);
  console.log(modelFile(name));
}
