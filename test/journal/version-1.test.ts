import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { idsOf, startLull } from '../support/lull.ts';
import { contentsOf, sampleNotes } from '../support/scratch.ts';

// Lull 0.1.0 made this journal in two days on the sample notes, with a scripted model. `contents` is what that
// release said of it, and what it and its user had added to the notes.
const unpack = (name: string) => gunzipSync(readFileSync(join(import.meta.dirname, 'version-1', name)));

function livedIn() {
  const lull = startLull();
  const text = unpack('contents.json.gz').toString();
  const contents = JSON.parse(
    text.replaceAll(JSON.stringify(JSON.parse(text).folder), JSON.stringify(lull.notes)),
  );
  for (const [path, added] of Object.entries<string>(contents.added))
    appendFileSync(join(lull.notes, path), added);
  writeFileSync(lull.home.journalFile, unpack('journal.sqlite.gz'));
  const journal = new Database(lull.home.journalFile);
  expect(journal.pragma('user_version', { simple: true })).toBe(1);
  journal.prepare('UPDATE folders SET path = ?').run(lull.notes);
  return { lull, contents, journal };
}

test('it opens with every card, verdict, remark, idea, dream, morning and consent', async () => {
  const { lull, contents, journal } = livedIn();
  journal.close();
  const exported = JSON.parse(await lull.call('exportJournal', { format: 'json' }));
  expect(exported).toMatchObject(contents.exported);
  expect(
    new Set(exported.fragments.flatMap(({ kind, verdict }) => `${kind} ${verdict}`)).size,
  ).toBeGreaterThan(6);
  expect(exported.narratives).toHaveLength(1);
  expect(await lull.call('calendar')).toEqual(contents.calendar);
  expect(contents.opening).toMatchObject(await lull.call('opening', { date: contents.opening.date }));
  expect((await lull.call('modelStatus')).consents).toEqual(['models.example']);
  expect(await lull.call('search', { query: 'patience twice' })).toHaveLength(1);
  expect(lull.session.journal().pragma('foreign_key_check')).toEqual([]);
  expect((await lull.morning()).fragments).not.toEqual([]);
});

test('every step of it can be undone, down to the notes as they were', async () => {
  const { lull, contents, journal } = livedIn();
  const steps = journal.prepare('SELECT count(*) FROM undo_steps').pluck().get();
  journal.close();
  expect(await lull.call('neverList')).toEqual(contents.never);
  for (let step = 0; step < steps; step++) await lull.call('undo', {});
  await expect(lull.call('undo', {})).rejects.toThrow('nothing to undo');
  expect(idsOf(JSON.parse(await lull.call('exportJournal', { format: 'json' })).fragments)).toEqual(
    contents.withoutNever,
  );
  expect(lull.all().filter(({ verdict }) => verdict !== null)).toEqual([]);
  const original = contentsOf(sampleNotes());
  const compost = 'Allotment/Compost.md';
  expect(contentsOf(lull.notes)).toEqual({
    ...original,
    [compost]: original[compost] + contents.added[compost],
  });
});

test('its dream is hidden with a note that the dreamt passage links to', async () => {
  const { lull, journal } = livedIn();
  journal.close();
  await lull.call('changeSettings', { exclude: ['Bindweed'] });
  await lull.call('refresh');
  expect(await lull.call('diaryDays')).toEqual([]);
});

test('its "never" holds in a rehearsal that comes before any other command', async () => {
  const { lull, journal } = livedIn();
  journal.close();
  expect(JSON.stringify(await commandLine(lull.home.root).json('rehearse', '--seed', 1))).not.toContain(
    'Dog/',
  );
});

test('its backup is restored', async () => {
  const { lull, contents, journal } = livedIn();
  mkdirSync(lull.home.backupsFolder);
  journal.prepare('VACUUM INTO ?').run(join(lull.home.backupsFolder, 'journal-2027-01-01.sqlite'));
  journal.close();
  writeFileSync(lull.home.journalFile, '');
  expect(JSON.parse(await lull.call('exportJournal', { format: 'json' }))).toMatchObject(contents.exported);
  expect([(await lull.call('modelStatus')).consents, existsSync(lull.home.neverFile)]).toEqual([[], true]);
});
