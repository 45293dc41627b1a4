import { expect, test } from 'vitest';
import { flawInWording, readsWell, tidy } from '../../../app/sleep/cycle/wording.ts';
import { learnVocabulary } from '../../../app/text/vocabulary.ts';

const source = (title: string, quote: string) => ({ path: title, title, quote });
const english = [
  source('Tomatoes', 'Pinch out the side shoots early, or the plant puts everything into leaves.'),
  source('Choir', 'We keep adding songs to the programme, and none of them is ready.'),
];
const chinese = [
  source('番茄', '侧枝要尽早摘掉，不然养分都会跑到叶子上。'),
  source('合唱团', '我们不停地增加曲目，结果没有一首练好。'),
];
const flawIn = (text: string, sources) =>
  flawInWording(learnVocabulary(sources.map(({ quote }) => quote)), text, sources);

test.each([
  [null, 'What if the choir pinched out its weakest songs in spring, so that the rest could ripen?'],
  ['incoherent', 'Choir tomatoes.'],
  ['incoherent', 'The choir of the tomatoes of the choir of the tomatoes of the choir of the tomatoes.'],
  ['incoherent', '{"idea": "What if the choir pinched out its weakest songs in spring?"}'],
  ['incoherent', '如果合唱团像种番茄一样尽早去掉多余的曲目，会怎么样？'],
  [
    'restatement',
    'Pinch out the side shoots early, or the plant puts everything into leaves, choir friends say.',
  ],
  ['restatement', 'What if the choir programme were tomatoes, and the songs were shoots?'],
  ['ungrounded', 'What if the choir rehearsed outdoors in spring, under the cherry trees?'],
  ['ungrounded', 'You wrote "tomatoes hate music", so should the choir rehearse indoors in spring?'],
])('%s: %s', (flaw, text) => {
  expect(flawIn(text, english)).toBe(flaw);
});

test.each([
  [true, 'What if the choir pinched out its weakest songs in spring, so that the rest could ripen?'],
  [false, 'What if the choir pinched out songs early, so that the programme could ripen by spring?'],
  [false, 'What if the choir cut its weakest songs in spring, and its weakest songs could ripen at home?'],
  [false, 'What if the choir pinched out its weakest songs in spring, so that the rest could ripen and'],
  [
    false,
    'What if the choir pinched out its weakest songs in spring, so that the rest could ripen slowly on a sunny sill while tired tenors wandered off to sit by an open window?',
  ],
  [false, 'What if the choir dropped its weakest songs in spring, as the Tomatoes note suggests?'],
  [
    false,
    'What if the choir programme pinched out songs early, like tomato shoots and plant leaves, to ripen by spring, a tidy harvest?',
  ],
])('fit for a card, %s: %s', (isFit, text) => {
  expect(readsWell(learnVocabulary([]), { text, sources: english }, [])).toBe(isFit);
});

test('an idea that takes its new words from the gist of its passage is a paraphrase', () => {
  const text = 'What if the choir pinched out its weakest songs in spring, so that the rest could ripen?';
  const gist = 'Drop the weakest so that the rest can ripen.';
  expect(readsWell(learnVocabulary([]), { text, sources: english }, [gist])).toBe(false);
});

test.each([
  ["Test the'soil depth' first.", 'Test the soil depth first.'],
  ["It's the tenors' turn, and they've left.", "It's the tenors' turn, and they've left."],
])('a reply is tidied: %s', (reply, tidied) => {
  expect(tidy(reply)).toBe(tidied);
});

test('notes in Chinese take ideas in Chinese', () => {
  expect(flawIn('如果像修剪番茄那样，春天就删去最弱的曲目，演出会不会更成熟？', chinese)).toBeNull();
  expect(flawIn('What if the choir pinched out its weakest songs in spring?', chinese)).toBe('incoherent');
});
