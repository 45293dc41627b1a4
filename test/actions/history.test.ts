import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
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

test.each([
  ['the old folder is still chosen', (lull, moved) => [lull.notes, moved]],
  ['only the new one is', (_, moved) => [moved]],
])('a folder whose parent is renamed keeps its verdicts and its "never" when %s', async (_, chosen) => {
  const parent = join(scratchFolder(), 'Parent');
  cpSync(sampleNotes(), join(parent, 'Notes'), { recursive: true });
  // A file's identity counts only once it is older than a tick of the clock.
  await setTimeout(60);
  const lull = startLull({ notes: join(parent, 'Notes') });
  const [judged, hidden, inFolder] = await lull.dream();
  await lull.call('dismiss', { id: judged.id });
  await lull.call('never', { noteId: hidden.fromNote.id, scope: 'note' });
  await lull.call('never', { noteId: inFolder.toNote.id, scope: 'folder' });
  const before = lull.all().map(({ id, verdict }) => ({ id, verdict }));
  renameSync(parent, `${parent} 2`);
  const moved = join(`${parent} 2`, 'Notes');
  await lull.call('changeSettings', { notes: chosen(lull, moved) });
  const skipped = (await lull.call('skipped', { folder: moved })).map(({ path }) => path);
  expect(skipped).toEqual(expect.arrayContaining([hidden.from, inFolder.to]));
  expect(lull.all()).toMatchObject(before);
  expect(
    lull.session
      .journal()
      .prepare('SELECT path FROM folders JOIN fragments ON folders.id = folder_id WHERE verdict NOT NULL')
      .pluck()
      .all(),
  ).toEqual([moved]);
  expect(new Set(readdirSync(lull.home.indexFolder).map((name) => name.split('.')[0])).size).toBe(1);
});

test('a copy does not take the history of a chosen folder whose drive is unplugged', async () => {
  const drive = join(scratchFolder(), 'Drive');
  cpSync(sampleNotes(), join(drive, 'Notes'), { recursive: true });
  const lull = startLull({ notes: join(drive, 'Notes') });
  const [{ id }] = await lull.dream();
  renameSync(drive, `${drive} unplugged`);
  await lull.call('changeSettings', { notes: [lull.notes, sampleNotes()] });
  await lull.call('refresh');
  expect(lull.all()[0]).toMatchObject({ id, folder: lull.notes });
});

test('twins are twins no more once one is rewritten', async () => {
  const lull = startLull();
  cpSync(join(lull.notes, 'Allotment/Bindweed.md'), join(lull.notes, 'Shed/Roots.md'));
  const twins = async () => (await lull.call('tidy', { limit: 9 })).find(({ type }) => type === 'twin').items;
  expect(await twins()).toHaveLength(1);
  appendFileSync(join(lull.notes, 'Shed/Roots.md'), 'Truly.');
  expect(await twins()).toHaveLength(1);
  writeFileSync(
    join(lull.notes, 'Shed/Roots.md'),
    'Square roots by hand take a pencil, patience and a long margin.',
  );
  expect(await twins()).toEqual([]);
});

test('a pair that faded from a full stock returns when there is room', async () => {
  const lull = startLull();
  const [{ id }] = await lull.dream();
  const journal = lull.session.journal();
  const stronger = Array.from({ length: 300 }, () => {
    const copy = journal
      .prepare("INSERT INTO fragments (kind, folder_id, created_ms, score) VALUES ('resonance', 1, 0, 1)")
      .run().lastInsertRowid;
    journal.prepare(`CREATE TEMP TABLE copied AS SELECT * FROM resonances WHERE fragment_id = ${id}`).run();
    journal.exec(
      `UPDATE copied SET fragment_id = ${copy}; INSERT INTO resonances SELECT * FROM copied; DROP TABLE copied`,
    );
    journal.exec(`INSERT INTO citations (fragment_id, role, note_id, quote)
      SELECT ${copy}, role, note_id, quote FROM citations WHERE fragment_id = ${id}`);
    return copy;
  });
  await lull.dream();
  expect((await lull.call('fragment', { id })).retired).toBe('faded');
  journal.exec(`DELETE FROM fragments WHERE id IN (${stronger})`);
  expect(idsOf((await lull.morning()).fragments)).toContain(id);
});

test('a pair that faded because its note changed is found again when the note changes back', async () => {
  const lull = startLull();
  const [pair] = await lull.dream();
  const file = join(lull.notes, pair.from);
  const text = readFileSync(file);
  writeFileSync(file, 'Ferries.');
  await lull.morning();
  expect((await lull.call('fragment', { id: pair.id })).retired).toBe('faded');
  writeFileSync(file, text);
  expect((await lull.dream(2)).find(({ id }) => id === pair.id)).toMatchObject({
    retired: null,
    score: pair.score,
  });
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
    'by saving it as Windows-1252': (lull, note) =>
      appendFileSync(join(lull.notes, note.path), Buffer.from('\nCafé', 'latin1')),
    'by a tag, and then emptying it': async (lull, note) => {
      await ways['by tag'](lull, note);
      await lull.call('refresh');
      writeFileSync(join(lull.notes, note.path), '');
    },
    'by "never this note"': (lull, note) => lull.call('never', { noteId: note.id, scope: 'note' }),
    'by "never this folder"': (lull, note) => lull.call('never', { noteId: note.id, scope: 'folder' }),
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
    await lull.call('never', { noteId: pair.fromNote.id, scope: 'folder' });
    expect(await lull.call('neverList')).toMatchObject([{ path: dirname(pair.from), scope: 'folder' }]);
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
