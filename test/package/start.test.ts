import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { makeHome, useDesktop } from '../desktop/support/fixtures.ts';
import { until } from '../desktop/support/wait.ts';
import { lacks } from '../support/needs.ts';

const START = ['build/scripts/start.ts'];

describe.runIf(process.platform === 'linux')('npm start without a display', () => {
  it('says so, and names a command that dreams without one', () => {
    const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', LULL_HOME: makeHome({ notes: [] }).home };
    const options = { cwd: PROJECT, env, encoding: 'utf8' } as const;
    const { status, stderr } = spawnSync(process.execPath, START, options);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^There is no display.*\n$/);

    const dream = spawnSync(/npm run .*/.exec(stderr)![0], { ...options, shell: true });
    expect(dream.status, dream.stderr).toBe(0);
    expect(dream.stdout).toContain('↔');
  });
});

describe.skipIf(lacks('desktop'))('npm start on a desktop', () => {
  const desktop = useDesktop();

  it('opens the window, and takes the app with it when it is stopped', async () => {
    const { home } = makeHome();
    const env = { ...desktop.env, LULL_HOME: home, XDG_CONFIG_HOME: join(home, 'xdg-config') };
    const start = spawn(process.execPath, START, { cwd: PROJECT, env, stdio: 'ignore' });
    onTestFinished(() => void start.kill());
    await until('the window', async () => (await desktop.windows('--name', '^Lull$')).length);

    start.kill();
    expect(await once(start, 'exit')).toEqual([0, null]);
    await until('the window to close', async () => (await desktop.windows('--name', '^Lull$')).length === 0);
  });
});
