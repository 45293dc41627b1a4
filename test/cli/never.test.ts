import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { contentsOf, sampleNotes } from '../support/scratch.ts';

function start(settings = {}) {
  const [lull, notes] = [commandLine(), sampleNotes()];
  writeFileSync(join(lull.home, 'settings.json'), JSON.stringify({ notes: [notes], ...settings }));
  const excluded = async (...args: string[]) =>
    (await lull.json('graph', ...args)).skipped
      .filter(({ kind }) => kind === 'excluded')
      .map(({ path }) => path);
  return {
    ...lull,
    notes,
    excluded,
    move: (from: string, to: string) => renameSync(join(notes, from), join(notes, to)),
  };
}

test('"never" reaches the index and a rehearsal, follows a rename, and is taken back by undo', async () => {
  const { json, home, move, excluded } = start();
  const rehearsed = async () => JSON.stringify(await json('rehearse', '--seed', 1));
  expect(await rehearsed()).toContain('whetstone');
  expect(await json('never', 'kitchen/sharpening')).toMatchObject({
    path: 'Kitchen/Sharpening.md',
    scope: 'note',
  });
  expect(Object.values(contentsOf(join(home, 'index'))).join()).not.toContain('whetstone');
  move('Kitchen/Sharpening.md', 'Shed/Edges.md');
  expect(await rehearsed()).not.toContain('whetstone');
  expect(await excluded()).toEqual(['Shed/Edges.md']);
  expect(Object.values(contentsOf(home)).join()).not.toContain('whetstone');
  await json('undo');
  expect(await excluded()).toEqual([]);
});

test('a deleted note’s "never" does not fall on a new note of its name', async () => {
  const { json, notes, excluded } = start();
  await json('never', join(notes, 'Dog/Recall.md'));
  rmSync(join(notes, 'Dog/Recall.md'));
  expect(await json('never', '--list')).toEqual({ never: [] });
  writeFileSync(join(notes, 'Dog/Recall.md'), 'The kettle was recalled for a faulty plug.');
  expect(await excluded()).toEqual([]);
});

test('a subfolder is followed through a rename, and is also left out when it is read by itself', async () => {
  const { json, notes, move, excluded } = start();
  expect(await json('never', 'Dog/Recall.md', '--folder')).toMatchObject({ path: 'Dog', scope: 'folder' });
  const before = await excluded();
  move('Dog', 'Hound');
  expect(await excluded()).toEqual(before.map((path) => path.replace('Dog/', 'Hound/')));
  expect(await excluded('--notes', join(notes, 'Hound'))).toHaveLength(before.length);
  await json('never', 'Hound', '--remove');
  expect(await excluded()).toEqual([]);
});

test('doctor reports each exclusion that matches no note, for as long as that is so', async () => {
  const { json, run, notes, move } = start({
    exclude: ['Famly', 'Work'],
    excludeTags: ['allotment', 'hush'],
  });
  mkdirSync(join(notes, 'Drafts'));
  writeFileSync(join(notes, 'Drafts/a.md'), 'A draft.');
  await json('never', 'Drafts');
  move('Drafts/a.md', 'Sea/a.md');
  expect((await json('doctor')).unmatchedExclusions).toEqual([
    'The exclusion “Famly” matches no note.',
    'The excluded tag “hush” matches no note.',
    '“Never” for the folder Drafts matches no note.',
  ]);
  writeFileSync(join(notes, 'Work/a.md'), '#hush');
  const { stdout } = await run('doctor');
  expect(stdout).toContain('“Famly” matches no note');
  expect(stdout).not.toContain('hush');
});

test('a wrong path is refused, and a damaged list stops the reading', async () => {
  const { run, home } = start();
  expect(await run('never', 'Nowhere.md')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no note or subfolder'),
  });
  writeFileSync(join(home, 'never.json'), '<<<<<<< HEAD');
  expect(await run('dream')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('never.json cannot be read'),
  });
});
