import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, LULL } from '../support/cli.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

const NOTES = {
  '.obsidian/app.json': '{}',
  'quorum.md': 'More than half of the members must be present.\n',
  'Minutes.md': 'We lack a quorum today.\n\nSee [[Agenda]].\n',
  'Rules.md': 'Nothing is decided without a quorum.\n\nKeep to the [[Agenda]].\n',
  'Rule.md': 'Speak in turn.\n',
};

test('tidy, apply, dismiss and undo work on a folder that was never dreamt over', async () => {
  const { run, json } = commandLine();
  const notes = scratchFolder(NOTES);
  const before = contentsOf(notes);
  const { items } = await json('tidy', '--notes', notes);
  expect(items.map(({ type }) => type)).toEqual(['mention', 'mention', 'twin', 'unwritten']);
  const ids = items.slice(0, 2).map(({ id }) => id);

  expect((await run('apply', ...ids)).stdout).toMatch(
    /Minutes.md:1\n.*a quorum today.\n.*\[\[quorum\]\] today/,
  );
  expect((await run('apply', ids[0], '--choice', 'merge', '--yes')).stderr).toContain('must be link');
  expect(contentsOf(notes)).toEqual(before);
  expect(await json('apply', ...ids, '--choice', 'link', '--yes')).toMatchObject({ written: true });
  expect(readFileSync(join(notes, 'Minutes.md'), 'utf8')).toContain('We lack a [[quorum]] today.');
  expect(await run('apply', ids[0], '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Nothing was changed'),
  });
  await json('undo');
  expect(contentsOf(notes)).toEqual(before);

  await json('dismiss', ids[0]);
  expect(await json('tidy', '--type', 'mention')).toEqual({ items: [items[1]] });
  await json('undo', ids[0]);
  expect((await run('tidy')).stdout).toContain(ids[0]);
  expect(await json('twins')).toEqual({ twins: [{ folder: notes, from: 'Rule.md', to: 'Rules.md' }] });
});

test('a batch that is killed halfway ends up whole or not there', async () => {
  const { json, env } = commandLine();
  const word = (at: number) => String(at + 100).replace(/\d/g, (digit) => 'bcfghjkpqv'[digit]);
  const minutes = Array.from({ length: 120 }, (_, at) => [`M${word(at)}.md`, `No quorum in ${word(at)}.\n`]);
  const notes = scratchFolder({ ...NOTES, ...Object.fromEntries(minutes) });
  const before = contentsOf(notes);
  const list = async () => (await json('tidy', '--type', 'mention', '--notes', notes)).items;
  const ids = (await list()).map(({ id }) => id);
  expect(ids).toHaveLength(122);

  const child = spawn(process.execPath, [LULL, 'apply', ...ids, '--yes'], { env, stdio: 'ignore' });
  const watcher = watch(notes, () => child.kill('SIGKILL'));
  await once(child, 'close');
  watcher.close();
  expect(contentsOf(notes)).not.toEqual(before);

  // On a busy machine the kill may come too late.
  if ((await list()).length === 0) await json('undo');
  expect(contentsOf(notes)).toEqual(before);
});
