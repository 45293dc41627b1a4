import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countUnread } from '../../app/actions/review/morning.ts';
import { plain } from '../../app/cli/terminal.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { openSession } from '../../app/runtime/session.ts';
import { commandLine } from '../support/cli.ts';
import { contentsOf, sampleNotes, scratchFolder } from '../support/scratch.ts';

test('dream, log, promote, link, undo and export, as a user runs them', async () => {
  const [cli, notes] = [commandLine(), sampleNotes()];
  const before = contentsOf(notes);
  const { resonances } = await cli.json('dream', '--notes', notes, '--seed', 1);
  const [{ id, from, to }, second] = resonances;
  expect((await cli.run('log')).stdout).toContain(`[${id}] ${resonances[0].fromNote.title} ↔`);

  await cli.json('promote', id, '--remark', 'Worth a look');
  await cli.json('dismiss', second.id, '--why', 'obvious');
  const { fragments } = await cli.json('log', '--all');
  expect(fragments.map(({ verdict }) => verdict)).toEqual(['promoted', 'dismissed', null]);

  const { text } = await cli.json('link', id, '--in', to);
  expect(contentsOf(notes)).toEqual(before);
  await cli.json('link', id, '--in', to, '--yes');
  expect(readFileSync(join(notes, to), 'utf8')).toContain(text);
  expect((await cli.json('graph', '--notes', notes)).links).toContainEqual({ from: to, to: from });
  await cli.json('undo');
  expect(contentsOf(notes)).toEqual(before);
  expect((await cli.run('export')).stdout).toMatch(/## Promoted[^]*Worth a look[^]*## Dismissed/);
});

test('with linkOnPromote, promoting writes the link', async () => {
  const notes = sampleNotes();
  const cli = commandLine(
    scratchFolder({ 'settings.json': JSON.stringify({ notes: [notes], linkOnPromote: true }) }),
  );
  const [{ id, from }] = (await cli.json('dream')).resonances;
  const { link } = await cli.json('promote', id);
  expect(readFileSync(join(notes, from), 'utf8')).toContain(link.text);
});

test("a folder given by --notes is known by its real path, and stays out of the tray's morning", async () => {
  const [cli, notes, alias] = [commandLine(), sampleNotes(), join(scratchFolder(), 'alias')];
  symlinkSync(notes, alias, 'junction');
  const { resonances } = await cli.json('dream', '--notes', alias);
  expect((await cli.json('log', '--all', '--notes', notes)).fragments).toEqual(resonances);
  const tray = openSession(homeAt(cli.home));
  expect(countUnread(tray.context())).toBe(0);
  expect(countUnread(tray.context([notes]))).toBeGreaterThan(0);
  tray.close();
});

test('a rehearsal repeats under its seed, repeats no pair and saves nothing', async () => {
  const [cli, notes] = [commandLine(join(scratchFolder(), 'home')), sampleNotes()];
  const rehearse = async () =>
    (await cli.json('rehearse', '--notes', notes, '--nights', 10, '--seed', 3)).mornings.map(
      ({ resonances }) => resonances.map(({ from, to }) => [from, to].sort().join()),
    );
  const mornings = await rehearse();
  expect(mornings).toHaveLength(10);
  expect(mornings[0]).toHaveLength(5);
  expect(new Set(mornings.flat()).size).toBe(mornings.flat().length);
  expect(await rehearse()).toEqual(mornings);
  expect(existsSync(cli.home)).toBe(false);
});

test.each([
  { fault: 'no folder', args: () => ['dream'], cause: 'No folder' },
  {
    fault: 'a missing folder',
    args: () => ['dream', '--notes', join(scratchFolder(), 'nowhere')],
    cause: 'nowhere',
  },
  { fault: 'an empty folder', args: () => ['graph', '--notes', scratchFolder()], cause: 'empty' },
  { fault: 'an unknown id', args: () => ['promote', 99], cause: 'no fragment 99' },
  { fault: 'a word for an id', args: () => ['dismiss', 'first'], cause: 'the number' },
  { fault: 'a day that does not exist', args: () => ['log', '--date', '2027-02-30'], cause: 'a date' },
  { fault: 'a misspelt command', args: () => ['draem'], cause: 'dream' },
  { fault: 'forgetting unconfirmed', args: () => ['forget'], cause: '--yes' },
])('$fault is one line on stderr and a failing exit', async ({ args, cause }) => {
  const { code, stdout, stderr } = await commandLine().run(...args());
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^lull: .*\n$/);
  expect(stderr).toContain(cause);
});

test('malformed settings stop dreaming, also with --notes, and stay as they are', async () => {
  const cli = commandLine();
  writeFileSync(join(cli.home, 'settings.json'), '{"exclude": ["Family"');
  const { code, stderr } = await cli.run('dream', '--notes', sampleNotes());
  expect([code, stderr]).toEqual([1, expect.stringMatching(/settings\.json is not valid JSON/)]);
  expect(contentsOf(cli.home)).toEqual({ 'settings.json': '{"exclude": ["Family"' });
});

test.skipIf(process.platform === 'win32')("the data folder is the user's alone", async () => {
  const home = join(scratchFolder(), 'home');
  mkdirSync(home);
  chmodSync(home, 0o755);
  await commandLine(home).json('dream', '--notes', sampleNotes());
  const open = ['', ...readdirSync(home)].filter((name) => statSync(join(home, name)).mode & 0o077);
  expect(open).toEqual([]);
});

test('note text cannot drive the terminal', () => {
  expect(plain('a\u001b]0;title\u0007b\u009b2J\rc')).toBe('a ]0;title b 2J c');
});
