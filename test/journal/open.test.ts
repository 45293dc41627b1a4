import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrations } from '../../app/journal/migrations/index.ts';
import { openJournal, versionOf } from '../../app/journal/open.ts';
import { claimLease, releaseLease, renewLease } from '../../app/journal/upkeep/leases.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

test('a journal uses WAL, syncs every commit and is at the latest version', () => {
  const journal = openJournal(join(scratchFolder(), 'journal.sqlite'));
  const pragma = (name) => journal.pragma(name, { simple: true });
  expect([pragma('journal_mode'), pragma('synchronous'), versionOf(journal)]).toEqual([
    'wal',
    2,
    migrations.length,
  ]);
  journal.close();
});

test('a newer journal is refused untouched', () => {
  const folder = scratchFolder();
  const file = join(folder, 'journal.sqlite');
  openJournal(file)
    .exec(`PRAGMA user_version = ${migrations.length + 1}`)
    .close();
  const before = contentsOf(folder);
  expect(() => openJournal(file)).toThrow('newer Lull');
  expect(contentsOf(folder)).toEqual(before);
});

test.each([
  { when: 'while it runs', atMs: 1900, free: false },
  { when: 'once it has expired', atMs: 2000, free: true },
  { when: 'after the clock is set far back', atMs: -5000, free: true },
])('a lease can be claimed $when: $free', ({ atMs, free }) => {
  const journal = openJournal(':memory:');
  const first = claimLease(journal, 'work', 1000, 1000);
  expect(claimLease(journal, 'work', atMs, 1000) !== null).toBe(free);
  expect(renewLease(journal, first, atMs)).toBe(!free);
  releaseLease(journal, first);
  expect(claimLease(journal, 'work', atMs, 1000) !== null).toBe(!free);
});

test('the lease of a dead process is free at once', () => {
  const journal = openJournal(':memory:');
  claimLease(journal, 'work', 0, 1000);
  journal.prepare('UPDATE leases SET pid = ?').run(spawnSync(process.execPath, ['-v']).pid);
  expect(claimLease(journal, 'work', 1, 1000)).not.toBeNull();
});
