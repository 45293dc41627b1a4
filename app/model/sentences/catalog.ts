import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sentenceModelKindSchema, type SentenceModelKind } from '../../contract/calls/model.ts';
import type { Home } from '../../home/data-folder.ts';
import { packageFile } from '../../home/paths.ts';
import type { HubFile } from '../names.ts';

interface SentenceModelFiles {
  /** Also the name of its folder. */
  readonly name: string;
  readonly weights: HubFile;
  readonly tokenizer: HubFile;
  /** Rounded, to be shown before anything is asked of the network. */
  readonly aboutBytes: number;
}

const ENGLISH = {
  repository: 'Xenova/all-MiniLM-L6-v2',
  revision: '751bff37182d3f1213fa05d7196b954e230abad9',
};
const MULTILINGUAL = {
  repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
};

/** Both are 8-bit, mean-pooled and under the Apache 2.0 licence. */
export const SENTENCE_MODELS: Readonly<Record<SentenceModelKind, SentenceModelFiles>> = {
  english: {
    name: 'all-MiniLM-L6-v2',
    weights: {
      ...ENGLISH,
      file: 'onnx/model_quantized.onnx',
      pinned: {
        bytes: 22_972_370,
        sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
      },
    },
    tokenizer: {
      ...ENGLISH,
      file: 'tokenizer.json',
      pinned: { bytes: 711_661, sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0' },
    },
    aboutBytes: 24e6,
  },
  multilingual: {
    name: 'paraphrase-multilingual-MiniLM-L12-v2',
    // The name tells for which processors it was tuned. It runs on any.
    weights: { ...MULTILINGUAL, file: 'onnx/model_quint8_avx2.onnx' },
    tokenizer: {
      ...MULTILINGUAL,
      file: 'tokenizer.json',
      pinned: {
        bytes: 9_081_518,
        sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
      },
    },
    aboutBytes: 130e6,
  },
};

export interface InstalledModel {
  readonly kind: SentenceModelKind;
  readonly name: string;
  readonly weightsFile: string;
  readonly tokenizerFile: string;
}

/** Looks among the models that came with the installer, and then among those that were downloaded. */
export function findSentenceModel(
  { modelsFolder }: Pick<Home, 'modelsFolder'>,
  kind: SentenceModelKind,
): InstalledModel | null {
  const { name, weights, tokenizer } = SENTENCE_MODELS[kind];
  for (const folder of [packageFile('models'), modelsFolder]) {
    const weightsFile = join(folder, name, basename(weights.file));
    const tokenizerFile = join(folder, name, basename(tokenizer.file));
    if (existsSync(weightsFile) && existsSync(tokenizerFile))
      return { kind, name, weightsFile, tokenizerFile };
  }
  return null;
}

export function installedSentenceModels(home: Pick<Home, 'modelsFolder'>): InstalledModel[] {
  return sentenceModelKindSchema.options.flatMap((kind) => findSentenceModel(home, kind) ?? []);
}
