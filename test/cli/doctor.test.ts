import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { statusSchema } from '../../app/contract/status.ts';
import { commandLine } from '../support/cli.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

describe('lull doctor', () => {
  it('shows idle sources, power, folders and runs', async () => {
    const notes = sampleNotes();
    const lull = commandLine(scratchFolder({ 'settings.json': JSON.stringify({ notes: [notes] }) }));
    await lull.json('dream');
    const status = statusSchema.parse(await lull.json('doctor'));
    expect(status).toMatchObject({
      state: 'unread',
      folders: [{ path: notes }],
      runs: [{ outcome: 'done' }],
    });
    expect(status.idleSources.slice(0, 2).map(({ name }) => name)).toEqual(['powerMonitor', 'desktop-idle']);
    expect((await lull.run('doctor')).stdout).toMatch(
      /Power: \w+[^]*powerMonitor[^]*\d+ notes, \d+ links[^]*dream: done/,
    );
  });

  it('reads the folders now, and fails for one that is missing', async () => {
    const missing = join(scratchFolder(), 'gone');
    const { code, stdout, stderr } = await commandLine().run('doctor', '--notes', missing, '--json');
    expect(code).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(missing)]);
    expect(JSON.parse(stdout)).toMatchObject({ state: 'trouble', reason: expect.stringContaining(missing) });
  });

  it('still reports with malformed settings, and leaves them alone', async () => {
    const lull = commandLine();
    const file = join(lull.home, 'settings.json');
    writeFileSync(file, '{ "dailyCap": "many" }');
    const { code, stdout, stderr } = await lull.run('doctor');
    expect([code, stdout, stderr]).toEqual([
      1,
      expect.stringContaining('Idle sources'),
      expect.stringContaining('dailyCap'),
    ]);
    expect(readFileSync(file, 'utf8')).toBe('{ "dailyCap": "many" }');
  });
});

it('lull watch refuses to start with no folder', async () => {
  expect(await commandLine().run('watch')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No folder'),
  });
});
