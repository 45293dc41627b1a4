import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rehearse } from '../../app/actions/dream/rehearse.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import { unwatched } from '../../app/contract/work.ts';
import { startLull } from '../support/lull.ts';
import { backdate } from '../support/scratch.ts';

// Any change to the ranking shows here. If it is meant, read the difference and accept it with `npm test -- -u`.
test('thirty mornings of the sample notes', async () => {
  const { notes, session } = startLull();
  for (const path of readdirSync(notes, { recursive: true })) backdate(join(notes, path), 1e12);
  const { mornings } = await rehearse(session.context(), { nights: 30, seed: 11 }, unwatched);
  const lines = mornings.flatMap(({ resonances, quiet }, night) => [
    `Morning ${night + 1}${quiet ? `: ${quiet}` : ''}`,
    ...resonances
      .map(toJson)
      .flatMap(({ from, to, lane, score, path, receipts: { why, fromQuote, toQuote } }) => [
        `  ${from} & ${to}: ${lane}, ${score.toFixed(4)}`,
        ...[why, fromQuote.text, toQuote.text, path.join(' > ')].map((line) => `    ${line}`.trimEnd()),
      ]),
  ]);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('rehearsal.snapshot.txt');
});
