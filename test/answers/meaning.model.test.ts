import { expect, test } from 'vitest';
import { installSentenceModel } from '../model/support/real-models.ts';
import { lacks } from '../support/needs.ts';
import { answersIn, startWriter } from './support.ts';

// Model-written. Each of the first two has a partner below: one with its idea, and one with only its words.
const AUTONOMY = 'Autonomy over their own tasks makes employees more motivated and productive.';
const BRIDGE =
  'Never lead a singleton trump against a slam: partner could hold the queen, and the finesse is lost.';
const FREEDOM = 'People work harder when they are given freedom to decide how to do their job.';
const DENTIST =
  'Her bedside manner has real finesse, and it would trump any diploma that a singleton could hand a dentist.';

async function answersTo({ hasModel }: { hasModel: boolean }) {
  const lull = await startWriter({}, { 'Lecture.md': AUTONOMY, 'Bridge club.md': BRIDGE });
  const asked = async () => (await lull.call('ask', { text: FREEDOM })).map(({ to }) => to);
  if (hasModel) {
    installSentenceModel(lull.home.root);
    // Asking never has the model read the folder.
    expect(await asked()).not.toContain('Lecture.md');
    await lull.call('embed', {});
  }
  const [first] = await asked();
  lull.write('Depot.md', FREEDOM);
  lull.write('Dentist.md', DENTIST);
  return { first, answers: answersIn(await lull.nextMorning()) };
}

test.skipIf(lacks('sentenceModel'))(
  'the sentence model finds an answer that shares no word, and turns down words in another sense',
  async () => {
    const without = await answersTo({ hasModel: false });
    expect(without.first).not.toBe('Lecture.md');
    expect(without.answers.map(({ to }) => to)).toEqual(['Bridge club.md']);

    expect(await answersTo({ hasModel: true })).toMatchObject({
      first: 'Lecture.md',
      answers: [{ from: 'Depot.md', to: 'Lecture.md', receipts: { evidence: [{ kind: 'meaning' }] } }],
    });
  },
);
