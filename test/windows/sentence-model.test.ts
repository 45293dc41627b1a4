import { describe, expect, it } from 'vitest';
import { installSentenceModel } from '../model/support/real-models.ts';
import { lacks } from '../support/needs.ts';
import { onWindows } from './support/windows.ts';

describe.skipIf(lacks('wine', 'sentenceModel'))('the sentence model on Windows', () => {
  it('runs', async () => {
    const { json, here } = onWindows();
    installSentenceModel(here('Lull Data'));
    expect(await json('model', 'check', '--small')).toEqual({ ok: true, names: ['all-MiniLM-L6-v2'] });
  });
});
