import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { idsOf, startLull } from '../support/lull.ts';
import { sampleNotes } from '../support/scratch.ts';
import { claudeProjects, memoryFile } from './support.ts';

const one = { 'tone.md': memoryFile('Tone', 'Keep replies short.') };

test('one choice stands for every project with a memory, and for those that come later', () => {
  const { root, memoryOf, add } = claudeProjects({ kiln: one });
  mkdirSync(memoryOf('empty'), { recursive: true });
  writeFileSync(join(root, '.DS_Store'), '');
  const { session } = startLull({ notes: root });
  expect(session.context().folders).toEqual([memoryOf('kiln')]);
  add('loom', one);
  expect(session.context().folders).toEqual([memoryOf('kiln'), memoryOf('loom')]);
});

test('a memory that was chosen alone keeps its history, and loses it from view only while left out', async () => {
  const { root, memoryOf } = claudeProjects({ kiln: one, loom: one });
  const kiln = memoryOf('kiln');
  cpSync(sampleNotes(), kiln, { recursive: true });
  const { call, dream } = startLull({ notes: kiln });
  const [{ id } = { id: 0 }] = await dream();
  await call('promote', { id });
  const promoted = async () => idsOf((await call('promoted', { limit: 9 })).fragments);

  await call('changeSettings', { notes: [kiln, root] });
  expect(await promoted()).toEqual([id]);
  await call('removeFolder', { path: kiln });
  expect(await promoted()).toEqual([]);
  expect((await call('projects'))[0]?.projects).toMatchObject([
    { name: 'kiln', isRead: false },
    { name: 'loom', isRead: true },
  ]);
  await call('includeProject', { path: kiln });
  expect(await promoted()).toEqual([id]);
});

test('the command names projects, and leaves out those that the settings name', async () => {
  const { root } = claudeProjects({ kiln: one, loom: one, secret: one });
  const { home, json } = commandLine();
  const settings = { excludeProjects: ['Secret'], exclude: ['-home-ann-loom/memory/tone.md'] };
  writeFileSync(join(home, 'settings.json'), JSON.stringify(settings));
  const graph = await json('graph', '--notes', root);
  expect(graph.folders).toMatchObject([{ name: 'kiln' }, { name: 'loom' }]);
  expect(graph.skipped).toMatchObject([{ path: 'tone.md', folder: expect.stringContaining('loom') }]);
});
