import { basename } from 'node:path';
import type { FileModel, ServerModel } from '../contract/model-settings.ts';

/** What a model is called on a card and in the diary. A server may name it by the path of its file. */
export function modelName(model: ServerModel | FileModel): string {
  const name = 'file' in model ? model.file : model.name;
  return /\.gguf$/i.test(name) || 'file' in model ? basename(name).replace(/\.gguf$/i, '') : name;
}
