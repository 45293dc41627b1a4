import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { commandLine, LULL } from '../support/cli.ts';
import { idsOf, startLull } from '../support/lull.ts';

async function connect(...flags) {
  const lull = startLull();
  await lull.dream(3);
  const client = new Client({ name: 'test', version: '1' });
  const { env } = commandLine(lull.home.root);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [LULL, 'mcp', ...flags], env }),
  );
  onTestFinished(() => client.close());
  const ask = async (name, args = {}) => {
    const answer = JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
    expect(answer).toMatchObject({ dream: true, fact: false });
    expect(answer.caution).toMatch(name === 'promoted' ? /you may remember/ : /not fact/);
    return answer;
  };
  return { lull, client, ask };
}

test('the tools are read-only, and an agent never assembles a morning', async () => {
  const { lull, client, ask } = await connect();
  const { tools } = await client.listTools();
  expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]))).toEqual({
    diary: true,
    morning: true,
    promoted: true,
  });
  expect((await ask('morning')).fragments).toEqual([]);
  expect(await lull.call('calendar')).toEqual([]);
  const { fragments } = await lull.morning();
  expect(idsOf((await ask('morning', { date: lull.today() })).fragments)).toEqual(idsOf(fragments));
});

test('a note excluded while the server runs is in no later answer', async () => {
  const { lull, ask } = await connect();
  const [{ id, from }] = lull.all();
  await lull.call('promote', { id });
  expect(idsOf((await ask('promoted')).fragments)).toEqual([id]);
  const file = join(lull.notes, from);
  writeFileSync(file, `---\nlull: false\n---\n${readFileSync(file, 'utf8')}`);
  expect(await ask('promoted')).toMatchObject({ total: 0, fragments: [] });
});

test('an agent may ask and leave a question only where the user allows it, and gets no excluded note', async () => {
  const { lull, client, ask } = await connect('--allow', 'ask,sleep-on');
  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toMatchObject([{ name: 'sleep-on' }]);

  const file = join(lull.notes, 'Theremin.md');
  writeFileSync(file, 'A theremin is played without touching it.\n');
  expect((await ask('ask', { text: 'theremin' })).answers[0]).toMatchObject({
    to: 'Theremin.md',
    quote: 'A theremin is played without touching it.',
  });
  writeFileSync(file, `---\nlull: false\n---\n${readFileSync(file, 'utf8')}`);
  expect((await ask('ask', { text: 'theremin' })).answers).toEqual([]);
  expect((await ask('ask', { note: 'Theremin.md' })).error).toMatch(/not among the notes/);

  await ask('sleep-on', { text: 'What is patience for?' });
  expect(await lull.call('questions')).toMatchObject([{ text: 'What is patience for?', nights: 1 }]);
  expect(await commandLine().run('mcp', '--allow', 'ask,write')).toMatchObject({ code: 1 });
});

test('an agent that is allowed to may read the tidy list, and has no tool that changes it', async () => {
  const { lull, client, ask } = await connect('--allow', 'tidy');
  expect((await client.listTools()).tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  for (const name of ['Fox.md', 'Fox again.md'])
    writeFileSync(
      join(lull.notes, name),
      'A fox crossed the frozen canal at dawn and waited by the old lock for the baker.\n',
    );
  const shown = (await lull.call('tidy', { limit: 1 })).flatMap(({ items }) => items);
  const { items } = await ask('tidy', { type: shown[0].type, limit: 1 });
  expect(items).toMatchObject([{ id: shown[0].id, paths: shown[0].paths }]);
});
