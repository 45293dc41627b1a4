import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countUnread } from '../../app/actions/review/morning.ts';
import { startDreamer } from '../sleep/support/dreamer.ts';
import { coin } from '../sleep/support/scripted-model.ts';
import { contentsOf } from '../support/scratch.ts';
import { ON_GLUE, ON_SEEDLINGS, QUESTION, startWriter } from './support.ts';

const pathsOf = ({ sources }) => sources.map(({ note }) => note.path);

test('the next morning opens with passages from different notes, and the question is then done', async () => {
  const lull = await startWriter();
  await lull.morning();
  await lull.call('sleepOn', { text: QUESTION, nights: 1 });
  expect((await lull.morning()).fragments).toEqual([]);
  lull.write('Seedlings.md', ON_SEEDLINGS);
  lull.passDays(1);
  expect(countUnread(lull.session.context())).toBe(1);

  const [card, second] = (await lull.morning()).fragments;
  expect(card).toMatchObject({ kind: 'question', text: QUESTION, queued: { nights: 0 } });
  expect(pathsOf(card)).toEqual(expect.arrayContaining(['Shed/Hide glue.md', 'Work/Rollbacks.md']));
  for (const { note, quote } of card.sources)
    expect(readFileSync(join(lull.notes, note.path), 'utf8').replace(/\[\[|\]\]/g, '')).toContain(quote);
  expect(second).toMatchObject({ foundBy: 'writing', from: 'Seedlings.md' });

  expect(await lull.nextMorning()).toEqual([]);
  lull.passDays(7);
  await lull.morning();
  expect(await lull.call('questions')).toEqual([]);
});

test('a question that is kept gets other passages, until it is closed', async () => {
  const lull = await startWriter();
  const { id } = await lull.call('sleepOn', { text: QUESTION, nights: 5 });
  const [[first], [second]] = [await lull.nextMorning(), await lull.nextMorning()];
  const quotes = [first, second].flatMap(({ sources }) => sources.map(({ quote }) => quote));
  expect(new Set(quotes).size).toBe(quotes.length);
  expect(second).toMatchObject({ answeredBefore: true, queued: { id, nights: 3 } });

  await lull.call('closeQuestion', { id });
  expect(await lull.nextMorning()).toEqual([]);
  expect(await lull.call('fragment', { id: first.id })).toMatchObject({ text: QUESTION, queued: null });
});

test('questions take two places, in turn, and writing waits for one; a card says so if nothing was found', async () => {
  const lull = await startWriter();
  const texts = ['Which quasar is the brightest?', QUESTION, 'Why does the choir go flat?'];
  for (const text of texts) await lull.call('sleepOn', { text, nights: 1 });
  lull.write('Violin.md', ON_GLUE);
  expect(await lull.nextMorning()).toMatchObject([{ text: texts[0], sources: [] }, { text: texts[1] }]);
  expect(await lull.nextMorning()).toMatchObject([{ text: texts[2] }, { from: 'Violin.md' }]);
});

test('a secret in a question is not stored, and an excluded note takes its card with it', async () => {
  const lull = await startWriter();
  const secret = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  await lull.call('sleepOn', { text: `${QUESTION} ${secret}`, nights: 1 });
  const [card] = await lull.nextMorning();
  expect(Object.values(contentsOf(lull.home.root)).join()).not.toContain(secret);

  await lull.call('never', { noteId: card.sources[0].note.id, scope: 'note' });
  expect((await lull.morning()).fragments).toEqual([]);
  expect(await lull.call('forget')).toMatchObject({ fragments: 1 });
});

test('a chat model sleeps on the question, and its idea names it', async () => {
  const lull = await startDreamer();
  const text = `Does the ${coin(151)} by the ${coin(152)} need the ${coin(221)} by the ${coin(222)}?`;
  await lull.call('sleepOn', { text, nights: 1 });
  await lull.sleep();

  const answering = [`${coin(150)}.md`, `${coin(220)}.md`];
  const pathsIn = ({ sources }) => sources.map(({ path }) => path);
  expect(lull.thoughts('gist').slice(0, 2).flatMap(pathsIn).sort()).toEqual(answering);
  expect(pathsIn(lull.thoughts('glimpse')[0]).some((path) => answering.includes(path))).toBe(true);
  expect(lull.asked('draft')[0].message).toContain(text);
  const { fragments } = await lull.morning();
  expect(fragments[0]).toMatchObject({ kind: 'question', text });
  expect(fragments.find(({ kind }) => kind === 'hypothesis')).toMatchObject({ question: text });
});
