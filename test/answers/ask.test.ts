import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, LULL } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';
import { ON_GLUE, startWriter } from './support.ts';

const pathsOf = (answers) => answers.map(({ to }) => to);

test('a note is found by its title or alias, whatever those are made of', async () => {
  const notes = scratchFolder({
    'To be or not.md': 'Yorick had jokes.',
    '2024-03-01.md': 'Rained.',
    'Empty.md': '',
    'Bees.md': '---\naliases: [Hive mind]\n---\nThey vote by dancing.',
    '读书笔记.md': '每天读一点。',
    'Talk.md': 'Bees, bees, bees and an empty hive: mind the bees.',
  });
  const lull = startLull({ notes });
  const names = {
    'to be or NOT': 'To be or not',
    '2024-03-01': '2024-03-01',
    empty: 'Empty',
    bees: 'Bees',
    'hive mind': 'Bees',
    读书笔记: '读书笔记',
  };
  for (const [text, name] of Object.entries(names))
    expect((await lull.call('ask', { text }))[0], text).toMatchObject({ to: `${name}.md`, score: 1 });
  expect(await lull.call('ask', { text: 'quasar' })).toEqual([]);
});

test('a note that shares no word is found through its links, after those that do', async () => {
  const notes = scratchFolder({
    'Rye.md': 'Sourdough from rye is dense. See [[Ovens]].',
    'Spelt.md': 'Sourdough from spelt spreads. See [[Ovens]].',
    'Ovens.md': '# Ovens\n\nCast iron holds the heat for an hour.',
    'Knots.md': 'A bowline never slips.',
  });
  const answers = await startLull({ notes }).call('ask', { text: 'sourdough' });
  expect(pathsOf(answers.slice(0, 2)).sort()).toEqual(['Rye.md', 'Spelt.md']);
  expect(answers.slice(2)).toMatchObject([
    { to: 'Ovens.md', quote: { text: 'Cast iron holds the heat for an hour.' } },
  ]);
});

test('asking stores nothing, and a card that is only looked at reaches no morning', async () => {
  const lull = await startWriter();
  const asked = { text: 'steam and glue' };
  const [{ folder, to }] = await lull.call('ask', asked);
  expect(await lull.call('search', { query: 'steam' })).toEqual([]);
  const { id } = await lull.call('answerCard', { asked, folder, to });
  expect(await lull.call('answerCard', { asked, folder, to })).toMatchObject({ id });
  const [partner] = await lull.call('ask', { note: to });
  await lull.call('answerCard', { asked: { note: to }, folder, to: partner.to });

  expect(await lull.nextMorning()).toEqual([]);
  lull.passDays(7);
  await lull.morning();
  expect(await lull.call('fragment', { id })).toBeNull();
});

test('the command answers a text, stdin and a note, and an answer can be promoted and linked', async () => {
  const { home, notes } = await startWriter();
  const { json, run, env } = commandLine(home.root);
  const before = contentsOf(notes);
  const { answers } = await json('ask', ON_GLUE);
  expect(answers[0]).toMatchObject({
    folder: notes,
    to: 'Shed/Hide glue.md',
    score: expect.any(Number),
    quote: expect.stringContaining('steam'),
  });
  const input = Buffer.from(`\ufeff**${ON_GLUE}**\r\n`, 'utf16le');
  const piped = execFileSync(process.execPath, [LULL, 'ask', '-', '--json'], {
    env,
    input,
    encoding: 'utf8',
  });
  expect(JSON.parse(piped)).toEqual({ answers });

  const partners = pathsOf((await json('ask', '--note', 'shed/hide glue')).answers);
  expect(partners[0]).toBe('Work/Rollbacks.md');
  expect(partners.filter((path) => /Hide glue|The kitchen chair/.test(path))).toEqual([]);
  const pair = await json('ask', '--note', 'Shed/Hide glue.md', '--promote', 1);
  expect(contentsOf(notes)).toEqual(before);
  await json('link', pair.id, '--yes');
  expect(readFileSync(join(notes, 'Shed/Hide glue.md'), 'utf8')).toContain('[[Rollbacks]]');

  const kept = await json('ask', 'How warm is glue kept', '--promote', 1);
  const { path } = await json('link', kept.id, '--yes');
  expect(readFileSync(join(notes, path), 'utf8')).toMatch(/How warm is glue kept[^]*\[\[Hide glue\]\]/);

  for (const args of [
    [],
    [' '],
    ['glue', '--note', 'Start here.md'],
    ['--note', 'Nowhere.md'],
    ['glue', '--promote', 99],
  ])
    expect(await run('ask', ...args)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^lull: .*\n$/),
    });
});

test('the command leaves, lists, keeps and closes a question', async () => {
  const { json, run } = commandLine((await startWriter()).home.root);
  const { id } = await json('sleep-on', 'Which', 'quasar is the brightest?');
  expect((await run('log')).stdout).toMatch(/Which quasar is the brightest\?.*\n.*found nothing/);
  expect(await json('sleep-on', '--keep', id, '--nights', 3)).toMatchObject({ id, nights: 3 });
  expect(await json('sleep-on', '--list')).toMatchObject({ questions: [{ id, nights: 3 }] });
  await json('sleep-on', '--remove', id);
  expect(await json('sleep-on', '--list')).toEqual({ questions: [] });
  for (const args of [[], ['--remove', id], ['why '.repeat(200)]])
    expect((await run('sleep-on', ...args)).code).toBe(1);
});
