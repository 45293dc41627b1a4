import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LULL } from '../support/cli.ts';
import { lacks } from '../support/needs.ts';
import { makeHome, QUICK, startApp, useDesktop } from './support/fixtures.ts';
import { dreamsDone, episodesIn, firstPoll, query } from './support/journal.ts';
import { until } from './support/wait.ts';

describe.skipIf(lacks('desktop', 'desktopIdle'))('lull watch', () => {
  const desktop = useDesktop();

  function watch(home: string, ...args: string[]) {
    const child = spawn(process.execPath, [LULL, 'watch', '--json', ...args], {
      env: { ...desktop.env, LULL_HOME: home },
    });
    const exited = once(child, 'exit');
    const lines: { status?: { reason: string }; run?: { outcome: string } }[] = [];
    createInterface(child.stdout).on('line', (line) => lines.push(JSON.parse(line)));
    const end = async (signal: NodeJS.Signals) => (child.kill(signal), (await exited)[0]);
    onTestFinished(() => end('SIGTERM'));
    const says = (text: string) =>
      until(text, () => lines.findLast(({ status }) => status)?.status?.reason.includes(text));
    return { lines, end, says };
  }

  it('dreams on real idle time, over a folder given by --notes, and stops at Ctrl-C', async () => {
    const { home, notes } = makeHome({ ...QUICK, idleSeconds: 3, notes: [] });
    const leave = desktop.keepBusy();
    const { lines, says, end } = watch(home, '--notes', notes);
    await says('step away');
    await delay(5000);
    expect(episodesIn(home)).toEqual([]);

    await leave();
    await says('Cooling');
    expect(episodesIn(home)).toMatchObject([{ trigger: 'idle' }]);
    expect(lines.filter(({ run }) => run)).toMatchObject([{ run: { outcome: 'done' } }]);
    expect(await end('SIGINT')).toBe(0);
  });

  it('leaves no lock when it is killed in the middle of a dream', async () => {
    const { home } = makeHome({ ...QUICK, cooldownMinutes: 0 });
    const first = watch(home);
    await first.says('Dreaming');
    await first.end('SIGKILL');
    expect(query(home, `SELECT 1 FROM leases WHERE name = 'dream'`)).toHaveLength(1);

    await watch(home).says('Dreaming');
    await dreamsDone(home);
  });

  it('shares the cap with the app, and doubles no episode', async () => {
    const { home } = makeHome({ ...QUICK, cooldownMinutes: 0, dailyCap: 3 });
    const leave = desktop.keepBusy();
    await startApp(desktop, { home, hidden: true });
    await firstPoll(home);
    const { says } = watch(home);
    await says('step away');
    await leave();

    await dreamsDone(home, 3);
    await says('cap of 3');
    await delay(2000);
    expect(episodesIn(home)).toHaveLength(3);
    expect(query(home, 'SELECT 1 FROM leases')).toEqual([]);
  });
});
