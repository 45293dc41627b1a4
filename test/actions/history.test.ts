import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { idsOf, startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

test('a note that is moved, renamed and edited keeps its verdicts, even through a rebuilt index', async () => {
  const lull = startLull();
  const [pair] = await lull.dream();
  await lull.call('dismiss', { id: pair.id, why: 'obvious' });
  mkdirSync(join(lull.notes, 'Attic'));
  renameSync(join(lull.notes, pair.from), join(lull.notes, 'Attic/Moved.md'));
  appendFileSync(join(lull.notes, 'Attic/Moved.md'), '\nAn afterthought.\n');
  renameSync(lull.home.indexFolder, `${lull.home.indexFolder}-old`);
  await lull.dream(12);
  const same = lull
    .all()
    .filter(({ from, to }) => [from, to].includes('Attic/Moved.md') && [from, to].includes(pair.to));
  expect(same).toMatchObject([{ id: pair.id, verdict: 'dismissed', dismissedAs: 'obvious' }]);
});

test('a folder that is moved and chosen again keeps its history, which a copy does not take', async () => {
  const lull = startLull();
  const [{ id }] = await lull.dream();
  await lull.call('dismiss', { id });
  const choose = async (folder) => {
    await lull.call('changeSettings', { notes: [folder] });
    await lull.call('refresh');
  };
  await choose(sampleNotes());
  expect(lull.all()).toEqual([]);
  const moved = join(scratchFolder(), 'Moved');
  renameSync(lull.notes, moved);
  await choose(moved);
  expect(lull.all()[0]).toMatchObject({ id, folder: moved, verdict: 'dismissed' });
});

test('search finds titles, quotes and remarks by the start of a word, in any script, and takes any text', async () => {
  const lull = startLull();
  const [pair] = await lull.dream(2);
  await lull.call('promote', { id: pair.id, remark: 'Zwölftonmusik 和卡片笔记' });
  const search = async (query) => idsOf(await lull.call('search', { query }));
  for (const query of ['zwolfton', '卡片', `"ZWÖLF* (${pair.toNote.title}`])
    expect(await search(query)).toEqual([pair.id]);
  expect(await search(pair.receipts.fromQuote.text.slice(0, 40))).toContain(pair.id);
  for (const query of ['片卡', '"', 'zwolfton NOT NEAR(x)', '']) expect(await search(query)).toEqual([]);
});

test('resetting taste keeps the verdicts and their rates', async () => {
  const lull = startLull();
  const [first, second] = await lull.dream();
  await lull.call('promote', { id: first.id });
  await lull.call('dismiss', { id: second.id, why: 'unrelated' });
  const { lanes, learntFrom } = await lull.call('taste');
  expect(learntFrom).toBe(2);
  expect(lanes.find(({ lane }) => lane === first.lane).promoted).toBe(1);
  await lull.call('resetTaste');
  expect(await lull.call('taste')).toEqual({ lanes, learntFrom: 0 });
});

describe('exclusion reaches back', () => {
  const ways = {
    'by glob': (lull, note) => lull.call('changeSettings', { exclude: [note.path] }),
    'by tag': async (lull, note) => {
      appendFileSync(join(lull.notes, note.path), '\n#hush\n');
      await lull.call('changeSettings', { excludeTags: ['hush'] });
    },
    'by lull: false': (lull, note) => {
      const file = join(lull.notes, note.path);
      writeFileSync(file, `---\nlull: false\n---\n${readFileSync(file, 'utf8')}`);
    },
    'by "never this note"': (lull, note) => lull.call('mute', { noteId: note.id, scope: 'note' }),
    'by "never this folder"': (lull, note) => lull.call('mute', { noteId: note.id, scope: 'folder' }),
  };

  async function promotedPair() {
    const lull = startLull();
    await lull.dream(4);
    const pair = (await lull.morning()).fragments.find(({ from }) => dirname(from) !== '.');
    await lull.call('promote', { id: pair.id });
    return { lull, pair };
  }

  test.each(Object.keys(ways))('%s', async (way) => {
    const { lull, pair } = await promotedPair();
    const { title, path } = pair.fromNote;
    const logs = () => Object.values(contentsOf(lull.home.dreamsFolder)).join();
    expect(logs()).toContain(`**${title} `);
    await ways[way](lull, pair.fromNote);
    await lull.dream(4);
    const seen = JSON.stringify([
      await lull.morning(),
      await lull.call('promoted', { limit: 10 }),
      await lull.call('search', { query: title }),
      await lull.call('exportJournal', { format: 'json' }),
    ]);
    expect(seen).not.toContain(path);
    expect(seen).not.toContain(JSON.stringify(pair.receipts.fromQuote.text).slice(1, -1));
    expect(logs()).not.toContain(title);
    await expect(lull.call('promote', { id: pair.id })).rejects.toThrow('excluded');
  });

  test('a glob applies while the folder is unplugged', async () => {
    const { lull, pair } = await promotedPair();
    renameSync(lull.notes, join(lull.home.root, 'away'));
    await lull.call('changeSettings', { exclude: [pair.from] });
    expect(idsOf((await lull.morning()).fragments)).not.toContain(pair.id);
  });

  test('"never" touches no file, and undo brings the history back', async () => {
    const { lull, pair } = await promotedPair();
    const before = [contentsOf(lull.notes), contentsOf(lull.home.dreamsFolder), lull.all()];
    await lull.call('mute', { noteId: pair.fromNote.id, scope: 'folder' });
    expect(await lull.call('mutes')).toMatchObject([{ path: dirname(pair.from), scope: 'folder' }]);
    await lull.call('undo', {});
    expect([contentsOf(lull.notes), contentsOf(lull.home.dreamsFolder), lull.all()]).toEqual(before);
  });

  test('forgetting leaves its words in no file of the data folder, and the pair does not return', async () => {
    const { lull, pair } = await promotedPair();
    const words = pair.receipts.fromQuote.text.match(/[a-z ]{25,}/)[0];
    const holders = () =>
      Object.entries(contentsOf(lull.home.root)).flatMap(([file, bytes]) =>
        bytes.includes(words) ? [file] : [],
      );
    expect(holders().join()).toContain('backups');
    await lull.call('changeSettings', { exclude: [pair.from] });
    expect((await lull.call('forget')).fragments).toBeGreaterThan(0);
    expect(holders()).toEqual([]);
    await lull.call('changeSettings', { exclude: [] });
    await lull.dream(6);
    expect(
      lull.all().filter(({ from, to }) => [from, to].sort().join() === [pair.from, pair.to].sort().join()),
    ).toEqual([]);
  });
});
