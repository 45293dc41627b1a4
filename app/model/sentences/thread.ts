// Runs a sentence model in a thread of its own, which answers each text with its vector. Loading and inference
// cannot be interrupted, and WebAssembly gives its memory back only when its thread ends.
import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { z } from 'zod';
import { packageFile } from '../../home/paths.ts';

/** The length at which both models were trained. */
const MAX_TOKENS = 128;
/** More than those tokens can hold. The tokenizer has no limit of its own. */
const MAX_CHARACTERS = 2000;

const files = z.object({ weightsFile: z.string(), tokenizerFile: z.string() }).parse(workerData);

env.logLevel = 'fatal';
env.wasm.numThreads = 1;
env.wasm.wasmBinary = readFileSync(packageFile('out/sentences/onnxruntime.wasm'));
const session = await InferenceSession.create(readFileSync(files.weightsFile), { logSeverityLevel: 4 });
const tokenizer = new Tokenizer(
  z.looseObject({}).parse(JSON.parse(readFileSync(files.tokenizerFile, 'utf8'))),
  {},
);

/** A long text keeps its beginning, and the token that closes every text. */
function tokensOf(text: string): number[] {
  const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS));
  return ids.toSpliced(MAX_TOKENS - 1, Math.max(0, ids.length - MAX_TOKENS));
}

/** The mean of the tokens' vectors, scaled to length 1. */
function pooled(states: Float32Array, tokens: number): Float32Array {
  const sums = new Float32Array(states.length / tokens);
  states.forEach((value, at) => (sums[at % sums.length] = (sums[at % sums.length] ?? 0) + value));
  const length = Math.hypot(...sums);
  return sums.map((sum) => sum / length);
}

/** One text at a time: the model quantises by the range of its whole input, so a batch would change each vector. */
async function embed(text: string): Promise<Float32Array> {
  const ids = tokensOf(text);
  const row = (values: readonly number[]): Tensor => new Tensor('int64', values, [1, ids.length]);
  const inputs = {
    input_ids: row(ids),
    attention_mask: row(ids.map(() => 1)),
    token_type_ids: row(ids.map(() => 0)),
  };
  // Exporters differ in what they call the tokens' vectors, and put them first.
  const [states] = Object.values(await session.run(inputs, session.outputNames.slice(0, 1)));
  return pooled(z.instanceof(Float32Array).parse(states?.data), ids.length);
}

// A failure ends the thread, and reaches its parent as an error.
parentPort?.on('message', (text: unknown) => {
  void embed(z.string().parse(text)).then((vector) => parentPort?.postMessage(vector));
});
