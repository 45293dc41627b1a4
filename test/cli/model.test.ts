import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localDate } from '../../app/contract/dates.ts';
import { FURIOUS, startWithModel } from '../actions/sleep-support.ts';
import { scriptedServer, sendCompletion, sendJson } from '../model/support/scripted-server.ts';
import { commandLine } from '../support/cli.ts';

const dream = 'I row a wardrobe across the \u001b[2J kitchen while the spoons sing my name.';
const content = JSON.stringify({ passage: 1, feeling: 'anger', intensity: 0.9, dream });

test('a forwarded model is chosen, consented to and dreamt with', async () => {
  const models = [{ name: 'scripted', remote_host: 'https://cloud.example' }];
  const server = await scriptedServer((_, response) => sendCompletion(response, { content }), {
    '/api/tags': (_, response) => sendJson(response, { models }),
  });
  const withModel = await startWithModel({});
  withModel.write('day.md', [FURIOUS]);
  const lull = commandLine(withModel.home.root);
  expect(await lull.run('sleep')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No model is set'),
  });

  await lull.json('model', 'use', server.model.url, 'scripted');
  const refused = await lull.run('sleep', '--json');
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('lull model consent cloud.example'),
  });
  expect(JSON.parse(refused.stdout)).toMatchObject({ narrative: null, fragments: [], tokens: 0 });
  expect(server.posts()).toEqual([]);

  expect((await lull.json('model', 'consent', 'cloud.example')).consents).toEqual(['cloud.example']);
  const report = await lull.json('sleep');
  expect(report.narrative).toBe(dream);
  expect(report.steps.map(({ name }) => name).join(' ')).toBe(
    'light-sleep second-opinion conflicts narrative onset replay imagination integration return',
  );
  expect((await lull.run('diary')).stdout).toMatch(/across the {2,}\[2J kitchen.*\nFiction/);
  await lull.json('diary', '--delete', '--date', localDate(withModel.timeOf(1, 12)));
  expect(await lull.json('diary')).toEqual({ narrative: null });
});

test('a prompt is copied for the user to change', async () => {
  const lull = commandLine();
  const { file } = await lull.json('model', 'prompt', 'narrative');
  expect(file).toBe(join(lull.home, 'prompts', 'narrative.md'));
  expect(readFileSync(file, 'utf8')).toContain('{{anchors}}');
  expect((await lull.run('model', 'prompt', '../x')).stderr).toContain('There is no prompt');
});
