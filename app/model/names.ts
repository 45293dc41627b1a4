import { basename } from 'node:path';
import type { FileModel, ServerModel } from '../contract/settings.ts';

/** A file on the Hugging Face hub. */
export interface HubFile {
  readonly repository: string;
  /** A commit of the repository. Without one, its newest. */
  readonly revision?: string;
  readonly file: string;
  /** Without this, the size and checksum are asked of the hub when the file is downloaded. */
  readonly pinned?: { readonly bytes: number; readonly sha256: string };
}

/** It is multilingual, is under the Apache 2.0 licence, and answers without thinking aloud. */
export const DEFAULT_MODEL: HubFile = {
  repository: 'lmstudio-community/Qwen3-4B-Instruct-2507-GGUF',
  file: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
};

/** Rounded down, to be shown before anything is asked of the network. */
export const DEFAULT_MODEL_ABOUT_BYTES = 2.46e9;

/** Whether the user has chosen an embedding model of their own, in place of the sentence model. */
export function namesEmbeddingModel(model: ServerModel | FileModel): boolean {
  return ('url' in model ? model.embeddingName : model.embeddingFile) !== undefined;
}

/** What a model is called on a card and in the diary. A server may name it by the path of its file. */
export function modelName(model: ServerModel | FileModel): string {
  const name = 'file' in model ? model.file : model.name;
  return /\.gguf$/i.test(name) || 'file' in model ? basename(name).replace(/\.gguf$/i, '') : name;
}

const OLLAMA_CLOUD = 'ollama.com';

/** The address of one of the API's paths. People give the base with or without `/v1`, or the whole endpoint. */
export function endpoint(base: string, path: string): URL {
  const url = new URL(base);
  const prefix = url.pathname.replace(/(\/chat\/completions)?\/*$/, '');
  url.pathname = `${prefix || '/v1'}/${path}`;
  return url;
}

function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

/** The other computers that notes would reach, as far as the model's address and name tell. */
export function evidentHosts({ url, name }: ServerModel): string[] {
  const address = new URL(url);
  return [
    ...(isLoopback(address) ? [] : [address.host]),
    ...(/[:-]cloud$/i.test(name) ? [OLLAMA_CLOUD] : []),
  ];
}
