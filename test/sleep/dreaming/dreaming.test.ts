import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toJson } from '../../../app/contract/fragment-json.ts';
import { contentsOf, scratchFolder } from '../../support/scratch.ts';
import { startDreamer } from '../support/dreamer.ts';
import { coin, rating } from '../support/scripted-model.ts';

const off = { enabled: false };
const hypothesesIn = ({ fragments }) => fragments.filter(({ kind }) => kind === 'hypothesis');
const pathsOf = (thoughts) => thoughts.flatMap(({ sources }) => sources.map(({ path }) => path));
const draftsOf = (lull) =>
  lull.thoughts('hypothesis').filter(({ provenance }) => provenance !== 'contradiction');
const noteAged = (days: number) => `${coin(10 * days)}.md`;

describe('replay', () => {
  test('takes the newest and the oldest notes in turn, others the next night, and edits none', async () => {
    const lull = await startDreamer();
    const before = contentsOf(lull.notes);
    await lull.sleep();
    lull.passDays(1);
    await lull.sleep();
    const replayed = pathsOf(lull.thoughts('gist'));
    expect(replayed.slice(0, 4)).toEqual([0, 29, 1, 28].map(noteAged));
    expect(new Set(replayed).size).toBe(20);
    expect(contentsOf(lull.notes)).toEqual(before);
  });

  const atOdds = () =>
    scratchFolder({
      'Mondays.md': 'Always water the tomato seedlings in the evening, when it is cool.',
      'Fridays.md': 'Never water the tomato seedlings in the evening, or they will rot.',
    });

  test('proposes a contradiction that the model finds both ways round', async () => {
    const question = 'Mondays says that a cool dusk suits tomato plants, and Fridays fears rot: which holds?';
    const script = { contradiction: () => ({ relation: 'contradict', question }) };
    const lull = await startDreamer({ notes: atOdds(), onset: off, script });
    expect(hypothesesIn(await lull.sleep())).toMatchObject([{ provenance: 'contradiction' }]);
  });

  test('asks nothing about passages that only share a word', async () => {
    const notes = scratchFolder({
      'Orchard.md': 'The quinces ripen late, so bring a ladder after the first frost.',
      'Chess.md': 'Our club ladder gives every newcomer two games against stronger players.',
    });
    const lull = await startDreamer({ notes, onset: off });
    await lull.sleep();
    expect(lull.asked('gist')).toHaveLength(2);
    expect(lull.asked('contradiction')).toEqual([]);
  });

  test('proposes none that turns on the order', async () => {
    const contradiction = ({ turn }, usual) => ({ ...usual, relation: turn === 0 ? 'contradict' : 'agree' });
    const lull = await startDreamer({ notes: atOdds(), onset: off, script: { contradiction } });
    expect(hypothesesIn(await lull.sleep())).toEqual([]);
    expect(lull.asked('contradiction')).toHaveLength(2);
  });
});

describe('imagination', () => {
  const mannersOf = (lull) => new Set(draftsOf(lull).map(({ provenance }) => provenance));

  test('develops curiosity first, and leaves the other glimpses for later nights', async () => {
    const ratings = { 2: rating('insightful'), 7: rating('forced', 'clear', 'curiosity') };
    const script = {
      rating: ({ turn }) => ratings[turn] ?? rating('forced'),
      glimpse: ({ turn }) => (turn < 12 ? undefined : 'No.'),
    };
    const lull = await startDreamer({ script });
    const developed = () => lull.thoughts('glimpse').filter(({ state }) => state === 'developed');
    await lull.sleep();
    const [glimpses, drafts] = [lull.thoughts('glimpse'), lull.asked('draft')];
    expect(drafts[0].message).toContain(glimpses[7].text);
    expect(drafts[2].message).toContain(glimpses[2].text);
    expect(mannersOf(lull)).toEqual(new Set(['what-if', 'recombination']));
    expect(developed()).toHaveLength(5);
    lull.passDays(1);
    await lull.sleep();
    expect(developed()).toHaveLength(10);
  });

  test('rehearses what could go wrong in a threat mood, and anxiety is flagged', async () => {
    const script = {
      feeling: () => ({ passage: 1, feeling: 'fear', intensity: 0.9 }),
      rating: () => rating('plausible', 'clear', 'anxiety'),
    };
    const lull = await startDreamer({ onset: off, script });
    await lull.write(noteAged(0), 'I am afraid that the roof will not last through another winter.');
    expect((await lull.sleep()).fragments[0].marker).toBe('anxiety');
    expect(mannersOf(lull)).toContain('rehearsal');
  });
});

describe('integration', () => {
  test('stages at most ten, each with true quotes from two notes, and the morning takes the best two', async () => {
    const script = { rating: ({ turn }) => (turn === 11 ? rating('insightful') : undefined) };
    const lull = await startDreamer({ onset: off, script });
    const hypotheses = hypothesesIn(await lull.sleep());
    expect(lull.asked('draft').length).toBeGreaterThan(11);
    expect(hypotheses).toHaveLength(10);
    for (const { sources } of hypotheses.map(toJson)) {
      expect(new Set(sources.map(({ note }) => note.id)).size).toBe(2);
      for (const { note, quote } of sources) {
        expect(readFileSync(join(lull.notes, note.path), 'utf8')).toContain(quote);
      }
    }
    const { fragments } = await lull.morning();
    expect(fragments.map(({ text }) => text)).toEqual([draftsOf(lull)[11].text, expect.any(String)]);
    lull.passDays(1);
    expect((await lull.morning()).fragments).toEqual([]);
  });

  test('stages no repeat of an earlier hypothesis', async () => {
    const same = 'and the whole village then met at the well to share out the water?';
    const draft = (_, { idea }) => ({ idea: `${idea.replace(/ \w+ \w+ \w+( were|\?)/g, '')} ${same}` });
    const lull = await startDreamer({ onset: off, script: { draft } });
    expect(hypothesesIn(await lull.sleep())).toHaveLength(1);
    lull.passDays(1);
    expect(hypothesesIn(await lull.sleep())).toEqual([]);
  });

  test.each([
    ['muddled', { rating: () => rating('insightful', 'muddled') }],
    ['forced', { rating: () => rating('forced') }],
    [
      'true only to the titles',
      { draft: (_, { idea }) => ({ idea: idea.replace(/(if|were) (\w+) \w+/g, '$1 $2') }) },
    ],
    [
      'a ramble',
      {
        draft: (_, { idea }) => ({
          idea: `${idea} ${Array.from({ length: 30 }, (_, at) => coin(9000 + at)).join(' ')}.`,
        }),
      },
    ],
    ["the prompt's example", { draft: (_, { idea }) => ({ idea: `Recruits rise like dough. ${idea}` }) }],
    ['unfinished', { draft: (_, { idea }) => ({ idea: idea.slice(0, -1) }) }],
    ['about something else', { draft: () => ({ idea: 'What if herons could be taught to carry letters?' }) }],
    ['a restatement', { draft: ({ message }) => ({ idea: /^Note on (.*)$/m.exec(message)[1] }) }],
    ['quoting falsely', { draft: (_, { idea }) => ({ idea: `You wrote “herons carry letters”. ${idea}` }) }],
  ])('stages no draft that is %s, and the morning says that nothing came', async (_, script) => {
    const lull = await startDreamer({ onset: off, script });
    const { fragments, outcomes } = await lull.sleep();
    expect(fragments).toEqual([]);
    expect(outcomes.return).toBe('done: nothing_tonight');
    expect(await lull.call('opening', { date: lull.today() })).toEqual({
      text: expect.stringContaining('No new idea'),
      model: null,
    });
  });

  test('fills the morning with sound glimpses where no hypothesis is', async () => {
    const lull = await startDreamer({ script: { draft: () => ({ idea: 'No.' }) } });
    await lull.sleep();
    expect((await lull.morning()).fragments).toMatchObject([{ kind: 'glimpse' }, { kind: 'glimpse' }]);
  });
});

describe('return', () => {
  test("opens the morning that first shows its ideas, in the model's words", async () => {
    const lull = await startDreamer({ onset: off });
    await lull.sleep();
    const night = lull.today();
    lull.passDays(1);
    await lull.morning();
    expect(await lull.call('opening', { date: night })).toBeNull();
    expect(await lull.call('opening', { date: lull.today() })).toEqual({
      text: expect.stringMatching(/^The night joined .*\. See what you think\.$/),
      model: expect.stringContaining('scripted'),
    });
  });

  test("takes a first sentence that follows the prompt's example", async () => {
    const opening = ({ message }, usual) => ({
      ...usual,
      met: `Last night your notes on ${message.split(':')[0]} met.`,
    });
    const lull = await startDreamer({ onset: off, script: { opening } });
    expect((await lull.sleep()).outcomes.return).toBe('done');
  });

  test.each([
    [
      "are the prompt's example",
      (_, { met }) => ({ met, matter: 'A newcomer gains from being left alone.' }),
    ],
    ['are not in the form asked for', () => 'Good morning!'],
    ['tell a story about the user', (_, { met }) => ({ met: 'You lay awake for hours.', matter: met })],
    [
      'are about something else',
      () => ({ met: 'It is a fine day.', matter: 'Go out and enjoy the sunshine.' }),
    ],
    [
      'only repeat the idea',
      ({ message }) => ({ met: 'Good morning.', matter: /What if .*/.exec(message)[0] }),
    ],
  ])("words the opening itself if the model's sentences %s", async (_, opening) => {
    const lull = await startDreamer({ onset: off, script: { opening } });
    expect((await lull.sleep()).outcomes.return).toBe('done: plain_opening');
    expect((await lull.report()).opening).toEqual({
      text: expect.stringContaining('woke with an idea'),
      model: null,
    });
  });

  test('can be turned off, and the ideas still arrive', async () => {
    const lull = await startDreamer({ onset: { ...off, return: false } });
    await lull.sleep();
    expect((await lull.morning()).fragments).toHaveLength(2);
    expect(await lull.report()).toMatchObject({ ended: true, opening: null });
  });
});
