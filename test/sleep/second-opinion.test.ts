import { expect, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { loadPrompts } from '../../app/sleep/night/prompt-files.ts';
import { secondOpinion } from '../../app/sleep/second-opinion.ts';

const side = (title: string, text: string) => ({ title, quote: text, passages: [{ role: 'prose', text }] });
const SIDES = [
  side('The pager', 'It goes off so often that nobody hears it any more.'),
  side('Dr. Watts', 'Praise every small thing.'),
];

async function opinionFrom(relation: string) {
  const text = JSON.stringify({ relation, keep: true });
  const model = { name: 'm', complete: async () => ({ text, cutOff: false, tokens: 1, seconds: 1 }) };
  const answer = await secondOpinion(
    { model, prompts: loadPrompts(null), signal: unwatched.signal },
    ...SIDES,
  );
  return answer.value?.sentence ?? answer.problem;
}

test.each([
  [
    'The pager and Dr. Watts both wear out a signal. Moreover, more.',
    'The pager and Dr. Watts both wear out a signal.',
  ],
  ['Praise can become a signal that "nobody hears".', 'Praise can become a signal that "nobody hears".'],
  ['Praise can become a signal that "nobody wants".', 'quoted words'],
  ['Both of these notes go on to warn that "praise is poison. Always".', 'quoted words'],
  ['The pager is related to Dr. Watts.', 'named no relation'],
  ['Praise every small thing.', 'copied'],
  ['The pager and Dr. Watts both depend on feeding microbes.', 'copied'],
  ['and so on '.repeat(28), 'one sentence'],
  ['两者都说信号用多了就会失效。', 'language of the notes'],
])('%j gives %j', async (relation, expected) => {
  const outcome = await opinionFrom(relation);
  expect(outcome).toContain(expected);
  expect(outcome).not.toContain('Moreover');
});
