import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { CallName } from '../../app/contract/ipc.ts';
import { packageFile } from '../../app/home/paths.ts';
import { lacks } from '../support/needs.ts';
import { appCommand, call } from './support/app.ts';
import { makeHome, QUICK, startApp, useDesktop } from './support/fixtures.ts';
import { dreamsDone, query } from './support/journal.ts';
import { until } from './support/wait.ts';

describe.skipIf(lacks('desktop'))('privacy', () => {
  const desktop = useDesktop();

  it.skipIf(lacks('strace'))(
    'the app addresses no host, from its start through a dream to the morning',
    async () => {
      const { root, home } = makeHome(QUICK);
      const trace = join(root, 'trace');
      const { executablePath, args, env } = appCommand(desktop, { home });
      // A traced process cannot use Chromium's sandbox.
      const strace = spawn(
        'strace',
        [
          '-f',
          '--seccomp-bpf',
          '-e',
          'trace=connect,bind,sendto,sendmsg,sendmmsg,execve',
          '-s',
          '200',
          '-o',
          trace,
          executablePath,
          '--no-sandbox',
          ...args,
        ],
        { env, stdio: 'ignore', detached: true },
      );
      const exited = once(strace, 'exit');
      onTestFinished(() => void (strace.exitCode ?? process.kill(-strace.pid!, 'SIGKILL')));

      await dreamsDone(home);
      await until('the morning to be shown', () => query(home, 'SELECT 1 FROM showings').length);
      await desktop.useTrayMenu('Up', 'Return');
      await exited;

      const calls = readFileSync(trace, 'utf8');
      expect(calls).toContain('--type=utility');
      expect(calls).toContain('sa_family=AF_UNIX');
      expect(calls.match(/.*sa_family=AF_INET.*/g)).toBeNull();
      expect(statSync(home).mode & 0o077).toBe(0);
    },
  );

  it('the page is sandboxed, reaches nothing, and is answered only within the contract', async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(String(requests++))).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

    const app = await startApp(desktop, { home: makeHome().home });
    const page = await app.window();
    const address = page.url();
    const attempts = await page.evaluate(async (url) => {
      const image = new Image();
      image.src = url;
      const script = document.createElement('script');
      script.textContent = 'document.title = "ran"';
      document.head.append(script);
      const outcomes = {
        node: ['require', 'process'].filter((name) => name in window),
        image: await image.decode().then(
          () => 'loaded',
          () => 'refused',
        ),
        fetch: await fetch(url).then(
          () => 'loaded',
          () => 'refused',
        ),
        ranScript: document.title === 'ran',
        popup: window.open(url),
        notifications: await Notification.requestPermission(),
      };
      location.href = url;
      return outcomes;
    }, url);
    expect(attempts).toEqual({
      node: [],
      image: 'refused',
      fetch: 'refused',
      ranScript: false,
      popup: null,
      notifications: 'denied',
    });

    await expect(call(page, 'constructor' as CallName)).rejects.toThrow('no such call');
    await expect(call(page, 'promote', { id: -1 })).rejects.toThrow('promote was refused');
    expect([page.url(), requests]).toEqual([address, 0]);

    const replyToAnotherWindow = await app.electron.evaluate(
      async ({ BrowserWindow }, [address, preload]) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL(address!);
        return other.webContents.executeJavaScript('lull.call("status")');
      },
      [address, packageFile('out/desktop/preload.cjs')],
    );
    expect(replyToAnotherWindow).toMatchObject({ ok: false, message: expect.stringContaining('own page') });
  });
});
