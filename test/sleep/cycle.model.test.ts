import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { phaseSchema } from '../../app/contract/cycle.ts';
import { DAY_MS } from '../../app/contract/dates.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import type * as BuiltIn from '../../app/model/built-in.ts';
import { installSentenceModel, modelFile } from '../model/support/real-models.ts';
import { startLull } from '../support/lull.ts';
import { lacks } from '../support/needs.ts';
import { contentsOf, sampleNotes } from '../support/scratch.ts';

// A night has two sources of chance, the draw of passages and the model's sampling. Both are seeded here.
const SEED = vi.hoisted(() => 1);
vi.mock('node:crypto', async (original) => ({ ...(await original<object>()), randomInt: () => SEED }));
vi.mock('../../app/model/built-in.ts', async (original) => {
  const real = await original<typeof BuiltIn>();
  const openBuiltIn: typeof real.openBuiltIn = (files) => {
    const model = real.openBuiltIn(files);
    let seed = SEED;
    return { ...model, complete: (request, signal) => model.complete({ ...request, seed: seed++ }, signal) };
  };
  return { ...real, openBuiltIn };
});

/** The draw goes by age too, which in a plain copy depends on how fast the files were written. */
function agedNotes() {
  const notes = sampleNotes();
  for (const [index, path] of Object.keys(contentsOf(notes)).sort().entries()) {
    const written = new Date(new Date().setHours(0, 0, 0, 0) - (3 + index) * DAY_MS);
    utimesSync(join(notes, path), written, written);
  }
  return notes;
}

describe.skipIf(lacks('models', 'sentenceModel'))('a real model', () => {
  test(
    'sleeps through a whole cycle within its budget, and quotes the notes truly',
    { timeout: 900_000 },
    async () => {
      // Few tokens keep the night short, and no limit on time makes it the same on a slow machine.
      const lull = startLull({
        notes: agedNotes(),
        settings: {
          model: { file: modelFile('smollm2-360m') },
          dailyTokens: 12_000,
          dailySeconds: 86_400,
          modelTimeoutSeconds: 3600,
          // Unrated, about ten glimpses are tried and half or more kept, so the test needs no lucky seed.
          onset: { enabled: true, maxSeconds: 3600, budgetFraction: 0.5, observer: false },
        },
      });
      installSentenceModel(lull.home.root);
      const { steps, fragments, tokens } = await lull.call('sleep', { trigger: 'asked' });
      expect(steps.slice(-5)).toMatchObject(phaseSchema.options.map((name) => ({ name, status: 'done' })));
      expect(tokens).toBeLessThanOrEqual(12_000);

      const { events, opening } = await lull.call('cycle', {});
      expect(events.map(({ event }) => event.type)).toContain('dali-interrupt');
      expect(opening.text).toMatch(/\p{L}/u);

      const sources = fragments.map(toJson).flatMap(({ sources }) => sources);
      expect(sources.length).toBeGreaterThanOrEqual(4);
      const letters = (text: string) => text.replace(/\]\(.*?\)|\[\[[^\]]*\||\P{L}/gu, '');
      for (const { note, quote } of sources) {
        expect(quote).toMatch(/\p{L}/u);
        expect(letters(readFileSync(join(lull.notes, note.path), 'utf8'))).toContain(letters(quote));
      }
    },
  );
});
