import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Llama, LlamaChat, LlamaEmbeddingContext, LlamaModel } from 'node-llama-cpp';
import { messageOf } from '../contract/errors.ts';
import { ModelError, type Completion, type CompletionRequest, type Vector } from '../contract/model.ts';
import type { FileModel } from '../contract/settings.ts';
import { TurnedAway, withoutThinking, type Backend } from './backend.ts';
import { modelName } from './names.ts';

/** Room for the longest prompt and its reply. Twice this would cost hundreds of megabytes more. */
const CONTEXT_TOKENS = 4096;
const EMBEDDING_TOKENS = 512;
/** A stop is noticed only between batches, so on a CPU they are kept to about a second's work. */
const CPU_BATCH_TOKENS = 32;

/** Runs GGUF files in this process, by llama.cpp. */
export function openBuiltIn({ file, embeddingFile }: FileModel): Backend {
  let llama: Promise<Llama> | undefined;
  let chat: Promise<LlamaChat> | undefined;
  let embedder: Promise<LlamaEmbeddingContext> | undefined;

  async function load<Loaded>(
    modelPath: string,
    signal: AbortSignal,
    prepare: (model: LlamaModel) => Promise<Loaded>,
  ): Promise<Loaded> {
    if (!existsSync(modelPath)) throw new TurnedAway(`The model file ${modelPath} is missing.`);
    const runtime = await (llama ??= startLlama());
    try {
      return await prepare(await runtime.loadModel({ modelPath, loadSignal: signal }));
    } catch (error) {
      signal.throwIfAborted();
      throw new TurnedAway(`The model file ${modelPath} could not be loaded: ${messageOf(error)}`);
    }
  }

  return {
    name: modelName({ file }),
    async complete(request, signal) {
      chat ??= load(file, signal, startChat);
      return complete(await chat, request, signal);
    },
    async embed(texts, signal) {
      if (embeddingFile === undefined) return null;
      embedder ??= load(embeddingFile, signal, startEmbedder);
      return embed(await embedder, texts, signal);
    },
    async close() {
      // A runtime that failed to start has already been reported, and holds nothing.
      await llama?.then(
        (runtime) => runtime.dispose(),
        () => undefined,
      );
    },
  };
}

/** Starts the runtime without a model, to learn whether this machine can run it, and on what. */
export async function checkRuntime(): Promise<Exclude<Llama['gpu'], false> | 'cpu'> {
  const llama = await startLlama();
  await llama.dispose();
  return llama.gpu || 'cpu';
}

function explainFailedStart(error: unknown): never {
  const cure =
    process.platform === 'win32'
      ? `Install the Microsoft Visual C++ Redistributable (https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe) and try again, or use a model server.`
      : 'Use a model server instead.';
  throw new TurnedAway(
    `The built-in runtime does not start on this computer (${messageOf(error)}). ${cure}`,
    {
      cause: error,
    },
  );
}

async function startLlama(): Promise<Llama> {
  const { getLlama, LlamaLogLevel } = await import('node-llama-cpp').catch(explainFailedStart);
  const llama = await getLlama({
    build: 'never',
    gpu: { type: 'auto', exclude: ['cuda'] },
    logLevel: LlamaLogLevel.disabled,
    progressLogs: false,
  }).catch(explainFailedStart);
  // The threads wait for each other by spinning, so one more than there are free cores makes the model crawl.
  const freeCores = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1));
  llama.maxThreads = Number(process.env.LULL_MODEL_THREADS) || freeCores;
  return llama;
}

async function startChat(model: LlamaModel): Promise<LlamaChat> {
  const { LlamaChat } = await import('node-llama-cpp');
  const context = await model.createContext({
    contextSize: Math.min(CONTEXT_TOKENS, model.trainContextSize),
    batchSize: model.llama.gpu === false ? CPU_BATCH_TOKENS : undefined,
  });
  return new LlamaChat({ contextSequence: context.getSequence() });
}

function startEmbedder(model: LlamaModel): Promise<LlamaEmbeddingContext> {
  const contextSize = Math.min(EMBEDDING_TOKENS, model.trainContextSize);
  return model.createEmbeddingContext({ contextSize, batchSize: contextSize });
}

async function complete(
  chat: LlamaChat,
  request: CompletionRequest,
  signal: AbortSignal,
): Promise<Completion> {
  const { system, user, jsonSchema, maxTokens, temperature, minP, seed } = request;
  const startMs = performance.now();
  const grammar =
    jsonSchema &&
    (await chat.model.llama.createGrammarForJsonSchema({
      ...jsonSchema,
      type: 'object',
    }));
  const { response, fullResponse, metadata } = await chat.generateResponse(
    [
      { type: 'system', text: system },
      { type: 'user', text: user },
      { type: 'model', response: [] },
    ],
    { grammar, signal, maxTokens, temperature, minP, seed, budgets: { thoughtTokens: 0 } },
  );
  const thought = fullResponse.some((part) => typeof part !== 'string');
  return {
    text: withoutThinking(response, thought),
    cutOff: metadata.stopReason === 'maxTokens',
    tokens: chat.sequence.nextTokenIndex,
    seconds: (performance.now() - startMs) / 1000,
  };
}

async function embed(
  embedder: LlamaEmbeddingContext,
  texts: readonly string[],
  signal: AbortSignal,
): Promise<Vector[]> {
  // The runtime adds a token at each end, and wants one place to spare.
  const room = Math.min(EMBEDDING_TOKENS, embedder.model.trainContextSize) - 3;
  const vectors: Vector[] = [];
  for (const text of texts) {
    signal.throwIfAborted();
    const { vector } = await embedder.getEmbeddingFor(embedder.model.tokenize(text).slice(0, room));
    if (!vector.every(Number.isFinite)) throw new ModelError('The embedding model gave no usable vector.');
    vectors.push(vector);
  }
  return vectors;
}
