import { closeSync, openSync, readdirSync, statSync, writeSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { until } from '../desktop/support/wait.ts';
import { lacks } from '../support/needs.ts';
import { onWindows } from './support/windows.ts';

const opening = (there) =>
  `const journal = new Database(${JSON.stringify(there('Lull Data/journal.sqlite'))})`;

/** Overwrites every page but the first, in the file that others have open. */
function damage(file: string) {
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(statSync(file).size - 4096, 'x'), { position: 4096 });
  closeSync(descriptor);
}

describe.skipIf(lacks('wine'))('several processes on Windows', () => {
  it('dream at once into one journal, and lose nothing', async () => {
    const { json } = onWindows();
    const dreams = await Promise.all([1, 2, 3].map((seed) => json('dream', '--seed', seed)));
    const ids = dreams.flatMap(({ resonances }) => resonances.map(({ id }) => id));
    await Promise.all(ids.slice(0, 3).map((id) => json('promote', id)));
    const { fragments } = await json('log', '--all');
    expect(fragments).toHaveLength(ids.length);
    expect(fragments.filter(({ verdict }) => verdict === 'promoted')).toHaveLength(3);
  });

  it('respect a lease while its process lives, and no longer', async () => {
    const { json, run, program, there } = onWindows();
    await json('dream');
    const holder = await program(
      `${opening(there)}; journal.prepare("INSERT INTO leases VALUES ('sleep', 'x', ?, ?, 900000)").run(process.pid, Date.now())`,
    );
    expect((await run('forget', '--yes')).stderr).toContain('The model is at work');
    await holder.kill();
    expect(await json('forget', '--yes')).toMatchObject({ fragments: 0 });
  });

  it('back up and forget while another has the journal open', async () => {
    const { json, program, here, there } = onWindows();
    const [pair] = (await json('dream', '--seed', 1)).resonances;
    await program(`${opening(there)}; journal.prepare('SELECT 1 FROM fragments').all()`);
    await json('promote', pair.id);
    await json('dream');
    await json('never', pair.to);
    expect((await json('forget', '--yes')).verdicts).toBe(1);
    expect(readdirSync(here('Lull Data/backups'))).toHaveLength(1);
    expect((await json('doctor')).runs.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
  });

  it('restore a damaged journal that `lull watch` has open', async () => {
    const { json, run, start, configure, here } = onWindows();
    configure({ dailyCap: 0, pollSeconds: 1 });
    const [pair] = (await json('dream', '--seed', 1)).resonances;
    await json('promote', pair.id);
    await json('dream', '--seed', 2);
    const watch = start('watch', '--json');
    await until('the first status', () => watch.stdout().includes('status'));
    damage(here('Lull Data/journal.sqlite'));

    expect((await run('log', '--all')).stderr).toContain('If that is Lull');
    await until('the restore', () => !readdirSync(here('Lull Data')).includes('journal.sqlite.suspect'));
    expect(readdirSync(here('Lull Data')).join()).toContain('.damaged-');
    expect((await json('log', '--all')).fragments[0]).toMatchObject({ id: pair.id, verdict: 'promoted' });
  });

  it('say so, and move nothing, while some other program has a damaged journal open', async () => {
    const { json, run, program, here, there } = onWindows();
    const { resonances } = await json('dream', '--seed', 1);
    const other = await program(opening(there));
    damage(here('Lull Data/journal.sqlite'));
    const { code, stderr } = await run('log', '--all');
    expect(stderr).toContain('another program has it open');
    expect(code).toBe(1);
    expect(readdirSync(here('Lull Data')).filter((name) => /damaged|restoring/.test(name))).toEqual([]);
    await other.kill();
    expect((await json('log', '--all')).fragments).toHaveLength(resonances.length);
  });
});

describe.skipIf(lacks('wine'))('idle time on Windows', () => {
  it('is tried for a bug report, which names neither the user nor a path', async () => {
    const { json, run, configure, there } = onWindows();
    configure({ notes: [there('Quillwort')] });
    await run('dream');
    const { report } = await json('doctor', '--report');
    expect(report).toMatch(/Windows_NT[^]*PowerShell: answers[^]*dream failed/);
    expect(report).not.toMatch(/A User|Quillwort|\b[CZ]:\\/);
  });

  it('comes from a PowerShell child for `lull watch`, which dreams by it', async () => {
    const { json, start, configure } = onWindows();
    configure({ pollSeconds: 1, idleSeconds: 3 });
    // So that no catch-up is due, and only idle time can start a dream.
    await json('dream');
    expect((await json('doctor')).idleSources.slice(1)).toMatchObject([
      { name: 'desktop-idle', health: 'unavailable' },
      { name: 'PowerShell', inUse: true },
    ]);
    const watch = start('watch', '--json');
    await until('an idle dream', () => /"run":.*"name":"dream".*"done"/.test(watch.stdout()), 120_000);
  });
});
