/** A file on the Hugging Face hub. Its exact size and checksum are asked of the hub when it is downloaded. */
export interface HubFile {
  readonly repository: string;
  readonly file: string;
}

/** Both are multilingual and under the Apache 2.0 licence. The first answers without thinking aloud. */
export const DEFAULT_MODELS = {
  chat: {
    repository: 'lmstudio-community/Qwen3-4B-Instruct-2507-GGUF',
    file: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
  },
  embedding: { repository: 'Qwen/Qwen3-Embedding-0.6B-GGUF', file: 'Qwen3-Embedding-0.6B-Q8_0.gguf' },
} satisfies Record<string, HubFile>;

/** Rounded, to be shown before anything is asked of the network. */
export const DEFAULT_MODELS_ABOUT_BYTES = 3.1e9;
