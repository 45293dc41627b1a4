import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import type { Desktop } from '../desktop/support/desktop.ts';
import { until } from '../desktop/support/wait.ts';

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

export const built = (ending: string) => globSync(join(PROJECT, 'dist', `Lull-*${ending}`))[0]!;

/** Runs `npm run dist`, and unpacks its deb far from the checkout, under a name with a space. */
export function useInstalledApp() {
  const installed = { root: '', folder: '', executable: '' };
  beforeAll(() => {
    execFileSync(process.execPath, ['build/scripts/dist.ts'], { cwd: PROJECT, stdio: 'pipe' });
    installed.root = mkdtempSync(join(tmpdir(), 'lull installed-'));
    installed.folder = join(installed.root, 'opt/Lull');
    installed.executable = join(installed.folder, 'lull-desktop');
    execFileSync('dpkg-deb', ['--extract', built('.deb'), installed.root]);
    // As the deb's install script does, where the system offers no user namespaces.
    if (isRoot) chmodSync(join(installed.folder, 'chrome-sandbox'), 0o4755);
  });
  afterAll(() => rmSync(installed.root, { recursive: true, force: true }));
  return installed;
}

/** Starts the app as an ordinary user, who is given the folder `root` as a home. It is ended with the test. */
export function startAsUser(desktop: Desktop, root: string, [program, ...args]: string[]) {
  if (isRoot) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, root]);
  const { DISPLAY, XDG_SESSION_TYPE, DBUS_SESSION_BUS_ADDRESS } = desktop.env;
  const child = spawn(program!, args, {
    cwd: root,
    env: {
      ...{ DISPLAY, XDG_SESSION_TYPE, DBUS_SESSION_BUS_ADDRESS },
      PATH: '/usr/bin:/bin',
      HOME: root,
      LULL_HOME: join(root, 'data'),
      LULL_MODEL_THREADS: process.env.LULL_MODEL_THREADS,
    },
    stdio: ['ignore', 'ignore', 'pipe'],
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  });
  const exited = once(child, 'exit');
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  onTestFinished(async ({ task }) => {
    child.kill();
    await exited;
    if (task.result?.state === 'fail') console.error(output.replace(/^.*dbus.*\n/gm, ''));
  });
  return { pid: child.pid!, output: () => output };
}

/** With the fuses set, only Chromium's own debugging port leads to the window. */
export async function startWithWindow(desktop: Desktop, root: string, executable: string) {
  const app = startAsUser(desktop, root, [executable, '--remote-debugging-port=0']);
  const address = await until('the debugging port', () => /ws:\/\/\S+/.exec(app.output())?.[0]);
  await until('the window', async () => (await desktop.windows('--name', '^Lull$')).length);
  const browser = await chromium.connectOverCDP(address);
  const page = await until('its page', () =>
    browser
      .contexts()[0]
      ?.pages()
      .find((page) => page.url().startsWith('lull:')),
  );
  await page.waitForLoadState();
  return { ...app, browser, page };
}

/** One field of what Linux says about a process. */
export function statusOf(pid: number, field: string) {
  return new RegExp(`^${field}:\\s+(.*)$`, 'm')
    .exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]!
    .split('\t');
}
