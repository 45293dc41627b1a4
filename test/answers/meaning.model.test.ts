import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openNotices } from '../../app/journal/upkeep/status.ts';
import { installSentenceModel } from '../model/support/real-models.ts';
import { startLull } from '../support/lull.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { backdateAll } from './support.ts';

// Model-written. The first two say one thing, with no telling word in common.
const OLD = 'Physicians should clean their hands prior to touching each patient.';
const NEW = 'Doctors ought to wash and disinfect before they examine anybody who is sick in hospital.';
const OTHERS = {
  'Bread.md': 'Rye dough rises slowly in a cold kitchen, and wants a whole night.',
  'Knots.md': 'A bowline holds under strain and still comes undone when it is wet.',
};

test.skipIf(lacks('sentenceModel'))('the sentence model finds an answer that shares no word', async () => {
  const notes = scratchFolder({ 'Ward.md': OLD, ...OTHERS });
  backdateAll(notes, 100);
  const lull = startLull({ notes });
  installSentenceModel(lull.home.root);
  // Asking never has the model read the folder.
  expect(await lull.call('ask', { text: NEW })).toEqual([]);
  await lull.call('embed', {});
  expect(await lull.call('ask', { text: NEW })).toMatchObject([
    { to: 'Ward.md', quote: { text: OLD, marks: [] } },
  ]);

  writeFileSync(join(notes, 'Today.md'), NEW);
  expect((await lull.morning()).fragments).toMatchObject([
    { foundBy: 'writing', from: 'Today.md', to: 'Ward.md', receipts: { evidence: [{ kind: 'meaning' }] } },
  ]);

  // A damaged model leaves the words, and is reported.
  const [weights] = readdirSync(lull.home.modelsFolder, { recursive: true }).filter((name) =>
    name.endsWith('.onnx'),
  );
  const file = join(lull.home.modelsFolder, weights);
  writeFileSync(file, Buffer.alloc(statSync(file).size));
  expect(await lull.call('ask', { text: 'cold rye dough' })).toMatchObject([{ to: 'Bread.md' }]);
  expect(openNotices(lull.session.journal())).toMatchObject([
    { message: expect.stringContaining('words alone') },
  ]);
});
