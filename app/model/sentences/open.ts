import { once } from 'node:events';
import { dirname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { messageOf } from '../../contract/errors.ts';
import { ModelError } from '../../contract/model.ts';
import type { SentenceModel } from '../../contract/sentence-model.ts';
import { packageFile } from '../../home/paths.ts';
import { SENTENCE_MODELS, type InstalledModel } from './catalog.ts';
import { CAN_READ } from './readable.ts';

/** Raise it when `thread.ts` changes how a text becomes a vector. */
const RECIPE = 1;

const replySchema = z.tuple([z.instanceof(Float32Array)]);

/** The model runs in `thread.ts`, which starts with the first text. Calls take turns. */
export function openSentenceModel({ kind, name, weightsFile, tokenizerFile }: InstalledModel): SentenceModel {
  let thread: Worker | undefined;
  let lastCall: Promise<unknown> = Promise.resolve();

  async function close(): Promise<void> {
    const ending = thread;
    thread = undefined;
    await ending?.terminate();
  }

  async function embedOne(text: string, signal: AbortSignal): Promise<Float32Array> {
    signal.throwIfAborted();
    const running = (thread ??= startThread({ weightsFile, tokenizerFile }));
    // Only a thread that is waited for keeps the process alive.
    running.ref();
    running.postMessage(text);
    try {
      return replySchema.parse(await once(running, 'message', { signal }))[0];
    } catch (error) {
      // Its late answer would be taken for that to the next text.
      void close();
      signal.throwIfAborted();
      throw new ModelError(
        `The sentence model does not run (${messageOf(error)}). If its files are damaged, delete ${dirname(weightsFile)} and download it again.`,
        { cause: error },
      );
    } finally {
      running.unref();
    }
  }

  return {
    id: `${name}@${SENTENCE_MODELS[kind].weights.revision?.slice(0, 7)}/${RECIPE}`,
    canRead: CAN_READ[kind],
    embed(texts, signal) {
      const call = lastCall.then(async () => {
        const vectors: Float32Array[] = [];
        for (const text of texts) vectors.push(await embedOne(text, signal));
        return vectors;
      });
      lastCall = call.catch(() => undefined);
      return call;
    },
    close: () => lastCall.then(close),
  };
}

function startThread(workerData: Pick<InstalledModel, 'weightsFile' | 'tokenizerFile'>): Worker {
  const thread = new Worker(packageFile('out/sentences/thread.js'), { workerData, execArgv: [] });
  // An error that comes after its call was stopped concerns nobody.
  return thread.on('error', () => undefined);
}
