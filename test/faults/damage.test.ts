import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openNotices } from '../../app/journal/upkeep/status.ts';
import { openSession } from '../../app/runtime/session.ts';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';

const PAGE_BYTES = 4096;
const damages = {
  'its header': (bytes) => bytes.fill('x', 0, 100),
  'its later pages': (bytes) => bytes.fill('x', bytes.length / 2 - ((bytes.length / 2) % PAGE_BYTES)),
  'its second half missing': (bytes) => bytes.subarray(0, bytes.length / 2),
  'nothing left': () => Buffer.alloc(0),
};

function damage(file, how = 'its header') {
  const bytes = damages[how](readFileSync(file));
  writeFileSync(file, bytes);
  return bytes;
}

async function withVerdict() {
  const lull = startLull();
  const [pair] = await lull.dream();
  await lull.call('promote', { id: pair.id });
  lull.passDays(1);
  await lull.dream();
  lull.session.close();
  return { lull, pair };
}

const backupsOf = ({ home }) => readdirSync(home.backupsFolder).map((name) => join(home.backupsFolder, name));

test.each(Object.keys(damages))(
  'a journal with %s is set aside, the backup restored and the user told',
  async (how) => {
    const { lull, pair } = await withVerdict();
    const damaged = damage(lull.home.journalFile, how);
    const { code, stdout, stderr } = await commandLine(lull.home.root).run('log', '--all', '--json');
    expect(code, stderr).toBe(0);
    expect(stderr).toMatch(/damaged.*restored the backup/);
    expect(JSON.parse(stdout).fragments[0]).toMatchObject({ id: pair.id, verdict: 'promoted' });
    const aside = readdirSync(lull.home.root).find((name) => /damaged-[\d-]+$/.test(name));
    expect(readFileSync(join(lull.home.root, aside)).length).toBe(damaged.length);
    expect(openNotices(lull.session.journal())).toHaveLength(1);
  },
);

test('a damaged backup is passed over for the newest sound one', async () => {
  const { lull } = await withVerdict();
  damage(backupsOf(lull).at(-1), 'its later pages');
  damage(lull.home.journalFile);
  expect(lull.all()).toHaveLength(3);
});

test('without a backup Lull begins again and says so', async () => {
  const { lull } = await withVerdict();
  rmSync(lull.home.backupsFolder, { recursive: true });
  damage(lull.home.journalFile);
  expect(await lull.dream()).toHaveLength(3);
  expect(openNotices(lull.session.journal())[0].message).toContain('no sound backup');
});

test.skipIf(process.platform === 'win32')(
  'a running process moves to the journal that another restored',
  async () => {
    const { lull, pair } = await withVerdict();
    const resident = openSession(lull.home);
    onTestFinished(resident.close);
    resident.journal();
    for (const part of ['', '-wal', '-shm']) rmSync(lull.home.journalFile + part, { force: true });
    await commandLine(lull.home.root).json('dismiss', pair.id);
    expect(
      resident.journal().prepare('SELECT verdict FROM fragments WHERE id = ?').pluck().get(pair.id),
    ).toBe('dismissed');
  },
);

test.each([
  ['by Lull', (lull) => damage(lull.home.journalFile)],
  ['by hand', (lull) => copyFileSync(backupsOf(lull).at(-1), lull.home.journalFile)],
])('after a restore %s no consent stands, and no exclusion is lost', async (_, restore) => {
  const lull = startLull();
  await lull.call('setConsent', { host: 'models.example', given: true });
  const [first, second] = await lull.dream();
  await lull.call('setConsent', { host: 'models.example', given: false });
  await lull.call('never', { noteId: first.fromNote.id, scope: 'note' });
  lull.session.close();
  restore(lull);
  await lull.call('refresh');
  expect((await lull.call('modelStatus')).consents).toEqual([]);
  expect(await lull.call('fragment', { id: first.id })).toBeNull();

  // Once the note is deleted, nothing but the journal knows that it was excluded.
  appendFileSync(join(lull.notes, second.from), '\nlull:: false\n');
  await lull.call('refresh');
  rmSync(join(lull.notes, second.from));
  lull.session.close();
  restore(lull);
  await lull.call('refresh');
  expect(await lull.call('fragment', { id: second.id })).toBeNull();
});

test('five daily backups are kept', async () => {
  const lull = startLull();
  for (let day = 0; day < 7; day++) {
    lull.passDays(1);
    await lull.dream();
  }
  expect(backupsOf(lull)).toHaveLength(5);
  expect(backupsOf(lull).at(-1)).toContain(lull.today());
});

test.each(['its header', 'its later pages'])(
  'an index with %s damaged is rebuilt, and the journal left alone',
  async (how) => {
    const { lull } = await withVerdict();
    const before = lull.all();
    for (const name of readdirSync(lull.home.indexFolder)) damage(join(lull.home.indexFolder, name), how);
    const found = await lull.dream();
    expect(found).not.toEqual([]);
    expect(lull.all()).toEqual([...before, ...found]);
    expect(openNotices(lull.session.journal())).toEqual([]);
  },
);
