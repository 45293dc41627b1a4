import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { phaseSchema } from '../../app/contract/cycle.ts';
import { builtIn } from '../model/support/real-models.ts';
import { startLull } from '../support/lull.ts';
import { lacks } from '../support/needs.ts';

describe.skipIf(lacks('models'))('a real model', () => {
  // The model samples at random, and in so short a night one this small may spoil every reply of a phase.
  test(
    'sleeps through a whole cycle within its budget, and quotes the notes truly',
    { retry: 2, timeout: 900_000 },
    async () => {
      // Few tokens keep the night short, and no limit on time makes it the same on a slow machine.
      const lull = startLull({
        settings: {
          model: builtIn(),
          dailyTokens: 9000,
          dailySeconds: 86_400,
          modelTimeoutSeconds: 3600,
          onset: { enabled: true, maxSeconds: 3600, budgetFraction: 0.35 },
        },
      });
      const { steps, fragments, tokens } = await lull.call('sleep', { trigger: 'asked' });
      expect(steps.slice(-5)).toMatchObject(phaseSchema.options.map((name) => ({ name, status: 'done' })));
      expect(tokens).toBeLessThanOrEqual(9000);

      const { events, opening } = await lull.call('cycle', {});
      expect(events.map(({ event }) => event.type)).toContain('dali-interrupt');
      expect(opening.text).toMatch(/\p{L}/u);
      const letters = (text: string) => text.replace(/\]\(.*?\)|\[\[[^\]]*\||\P{L}/gu, '');
      for (const { note, quote } of fragments.flatMap(({ sources }) => sources)) {
        expect(letters(readFileSync(join(lull.notes, note.path), 'utf8'))).toContain(letters(quote));
      }
    },
  );
});
