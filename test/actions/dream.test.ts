import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderStatuses } from '../../app/journal/notes/folders.ts';
import { recentRuns } from '../../app/journal/upkeep/status.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

test('the same seed gives the same dream, and dreaming touches no note', async () => {
  const [first, second] = [startLull(), startLull()];
  const before = contentsOf(first.notes);
  const pairs = (await first.dream()).map(({ from, to }) => [from, to]);
  expect(pairs).toHaveLength(3);
  expect((await second.dream()).map(({ from, to }) => [from, to])).toEqual(pairs);
  expect(contentsOf(first.notes)).toEqual(before);
});

test('a pair is stored once, in either order', async () => {
  const lull = startLull();
  for (let repeat = 0; repeat < 8; repeat++) await lull.call('dream', { trigger: 'asked', seed: 1 });
  const pairs = lull.all().map(({ from, to }) => [from, to].sort().join());
  expect(pairs.length).toBeGreaterThan(9);
  expect(new Set(pairs).size).toBe(pairs.length);
});

test('an episode that fails half-way saves nothing', async () => {
  const lull = startLull();
  const journal = lull.session.journal();
  journal.exec(`CREATE TEMP TRIGGER fail AFTER INSERT ON resonances WHEN new.fragment_id = 2
    BEGIN SELECT raise(ABORT, 'interrupted'); END`);
  await expect(lull.dream()).rejects.toThrow('interrupted');
  for (const table of ['episodes', 'fragments', 'pairs'])
    expect(journal.prepare(`SELECT * FROM ${table}`).all()).toEqual([]);
  expect(recentRuns(journal, 1)).toMatchObject([{ outcome: 'failed', reason: 'interrupted' }]);
});

test('an episode that finds nothing writes no dream-log', async () => {
  const lull = startLull({ notes: scratchFolder({ 'a.md': 'Bees. [[b]]', 'b.md': 'Clay.' }) });
  expect(await lull.dream()).toEqual([]);
  expect(existsSync(lull.home.dreamsFolder) ? readdirSync(lull.home.dreamsFolder) : []).toEqual([]);
  expect((await lull.morning()).quiet).toBe('exhausted');
});

test('a catch-up fills a morning and keeps within its allowance', async () => {
  const lull = startLull();
  const { episodes } = await lull.call('dream', { trigger: 'catch-up', fill: { episodes: 8 }, seed: 1 });
  expect(episodes).toBeLessThan(8);
  expect((await lull.morning()).fragments).toHaveLength(5);
  expect(await startLull().call('dream', { trigger: 'catch-up', fill: { episodes: 1 } })).toMatchObject({
    episodes: 1,
  });
});

test('an episode serves every folder, and one that is missing stops no other', async () => {
  const folders = [sampleNotes(), sampleNotes(), join(scratchFolder(), 'unplugged')];
  const lull = startLull({ settings: { notes: folders } });
  expect(new Set((await lull.dream()).map(({ folder }) => folder))).toEqual(new Set(folders.slice(0, 2)));
  const problems = folderStatuses(lull.session.journal(), folders).map(({ problem }) => problem);
  expect(problems).toEqual([null, null, expect.stringContaining('unplugged')]);
});

test('an unplugged folder loses no history', async () => {
  const lull = startLull();
  await lull.dream(3);
  const { fragments } = await lull.morning();
  const before = lull.all();
  const away = join(scratchFolder(), 'away');
  renameSync(lull.notes, away);
  await expect(lull.dream()).rejects.toThrow(lull.notes);
  expect((await lull.morning()).fragments).toEqual(fragments);
  renameSync(away, lull.notes);
  await lull.call('refresh');
  expect(lull.all()).toEqual(before);
});

test('says so when the notes are still in the cloud', async () => {
  const notes = scratchFolder({ '.Beans.md.icloud': 'stub' });
  await expect(startLull({ notes }).dream()).rejects.toThrow('keep that folder on this device');
});
