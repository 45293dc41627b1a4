import type { Output } from '../../contract/ipc.ts';
import { outlineOf } from './known-words.ts';

/** The graphics back end that the built-in runtime chooses, or false for the processor. */
async function loadRuntime(): Promise<'metal' | 'cuda' | 'vulkan' | false> {
  const { getLlama, LlamaLogLevel } = await import('node-llama-cpp');
  const llama = await getLlama({
    build: 'never',
    gpu: { type: 'auto', exclude: ['cuda'] },
    logLevel: LlamaLogLevel.disabled,
    progressLogs: false,
  });
  await llama.dispose();
  return llama.gpu;
}

/** Loads native code, so it is for a worker only. */
export async function tryModelRuntime(): Promise<Output<'tryModelRuntime'>> {
  try {
    return { backend: (await loadRuntime()) || 'cpu' };
  } catch (error) {
    return { failure: outlineOf(error) };
  }
}
