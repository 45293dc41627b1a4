import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { makeHome, useDesktop } from '../desktop/support/fixtures.ts';
import { until } from '../desktop/support/wait.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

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

describe.skipIf(lacks('mounts'))('npm start where AppArmor may restrict the sandbox', () => {
  /** Starts a stand-in for Electron, as a user other than root, with a private copy of the kernel's switch. */
  function start(restriction: 0 | 1, ending: string) {
    const folder = scratchFolder({
      version: '45.0.0',
      electron: `#!/bin/sh\nulimit -c 0; echo "$@"; ${ending}`,
    });
    chmodSync(join(folder, 'electron'), 0o755);
    const script = `mount -t tmpfs none /proc/sys/kernel &&
      echo ${restriction} > /proc/sys/kernel/apparmor_restrict_unprivileged_userns && exec unshare -U "$@"`;
    const env = { ...process.env, DISPLAY: 'only-in-name', ELECTRON_OVERRIDE_DIST_PATH: folder };
    const args = ['-rm', 'sh', '-c', script, 'sh', process.execPath, ...START];
    return { folder, ...spawnSync('unshare', args, { cwd: PROJECT, env, encoding: 'utf8' }) };
  }

  it('gives the profile for this Electron when it aborts, and never drops the sandbox', () => {
    const { folder, status, stdout, stderr } = start(1, 'kill -TRAP $$');
    expect([status, stdout]).toEqual([1, '.\n']);
    expect(stderr).toContain(`profile lull-checkout "${folder}/electron" flags=(unconfined)`);
  });

  it('says nothing of it without the restriction, or to someone whose Electron runs', () => {
    expect(start(0, 'kill -TRAP $$')).toMatchObject({ status: 1, stderr: '' });
    expect(start(1, 'exit 0')).toMatchObject({ status: 0, stderr: '' });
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
