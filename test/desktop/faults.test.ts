import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lacks } from '../support/needs.ts';
import { call, spawnApp, type App } from './support/app.ts';
import { makeHome, startApp, useDesktop } from './support/fixtures.ts';
import { firstPoll, runsIn } from './support/journal.ts';
import { until } from './support/wait.ts';

/** Sends a signal to the worker of the next long job, as soon as it exists. */
function signalNextWorker({ electron }: App, signal: NodeJS.Signals) {
  return electron.evaluate(({ utilityProcess }, signal) => {
    const { fork } = utilityProcess;
    utilityProcess.fork = (...args) => {
      const worker = fork(...args);
      if (args[2]?.serviceName !== 'Lull worker') return worker;
      utilityProcess.fork = fork;
      return worker.once('spawn', () => process.kill(worker.pid!, signal));
    };
  }, signal);
}

describe.skipIf(lacks('desktop'))('the app', () => {
  const desktop = useDesktop();

  it('outlives a worker that crashes or freezes', async () => {
    const { home } = makeHome();
    const app = await startApp(desktop, { home });
    const page = await app.window();
    const dream = () => call(page, 'dream', { trigger: 'asked' });

    await signalNextWorker(app, 'SIGKILL');
    await expect(dream()).rejects.toThrow(/crashed/);
    expect(await call(page, 'status')).toMatchObject({
      state: 'trouble',
      reason: expect.stringContaining('crashed'),
    });

    await signalNextWorker(app, 'SIGSTOP');
    const frozen = expect(dream()).rejects.toThrow('You stopped it.');
    await until('the dream', async () => (await call(page, 'status')).state === 'dreaming');
    await call(page, 'openMorning', { more: false });
    await call(page, 'stopWork');
    await frozen;

    await dream();
    expect(runsIn(home).map(({ outcome }) => outcome)).toEqual(['failed', 'stopped', 'done']);
    expect((await call(page, 'status')).state).toBe('unread');

    await app.closeWindow();
    const left = async () => [...(await app.workers()), ...(await app.workers('Lull window worker'))];
    await until('every worker to exit', async () => (await left()).length === 0);
  });

  it('answers the window although its waiting worker has died', async () => {
    const app = await startApp(desktop, { home: makeHome().home });
    const page = await app.window();
    await call(page, 'openMorning', { more: false });
    const waiting = () => app.workers('Lull window worker');
    const pid = await until('its worker', async () => (await waiting())[0]);
    process.kill(pid, 'SIGKILL');
    await until('its exit', async () => !(await waiting()).includes(pid));
    expect((await call(page, 'openMorning', { more: false })).quiet).toBe('not-dreamt');
  });

  it('brings its page back after a crash, and closes one that keeps crashing', async () => {
    const { home } = makeHome();
    const app = await startApp(desktop, { home });
    await app.window();
    const crash = () =>
      app.electron.evaluate(async ({ BrowserWindow }) => {
        const window = BrowserWindow.getAllWindows()[0]!;
        const contents = window.webContents;
        process.kill(contents.getOSProcessId(), 'SIGKILL');
        return new Promise((resolve) => {
          window.once('closed', () => resolve('closed'));
          // The killed page may yet be reported as loaded, and a script sent to it would never be answered.
          contents.once('render-process-gone', () =>
            contents.once('did-finish-load', () =>
              resolve(contents.executeJavaScript('lull.call("status")')),
            ),
          );
        });
      });

    expect(await crash()).toMatchObject({ ok: true });
    expect(await crash()).toBe('closed');
    expect(await call(await app.openWindow(), 'status')).toMatchObject({ dataFolder: home });
  });

  it('starts again after it was killed', async () => {
    const { home } = makeHome();
    const killed = spawnApp(desktop, { home, hidden: true });
    await firstPoll(home).finally(() => killed.kill('SIGKILL'));
    await once(killed, 'exit');
    expect(await call(await (await startApp(desktop, { home })).window(), 'status')).toMatchObject({
      state: 'resting',
    });
  });

  it('says that a journal is from a newer Lull, and leaves it untouched', async () => {
    const { home } = makeHome();
    const file = join(home, 'journal.sqlite');
    new Database(file).exec('PRAGMA user_version = 999').close();
    const before = readFileSync(file);

    const app = await startApp(desktop, { home });
    const page = await app.window();
    await page
      .getByText(/newer Lull/)
      .first()
      .waitFor();
    expect((await call(page, 'status')).state).toBe('trouble');
    await app.quit();
    expect(readFileSync(file)).toEqual(before);
  });

  it('says so in a dialog when its data folder cannot be written', async () => {
    const { home } = makeHome();
    // Below a file, which is the one place where not even root can write.
    const app = spawnApp(desktop, { home, env: { LULL_HOME: join(home, 'settings.json', 'lull') } });
    onTestFinished(() => void app.kill('SIGKILL'));
    const [exited, stderr] = [once(app, 'exit'), text(app.stderr)];
    const dialog = await until(
      'the dialog',
      async () => (await desktop.windows('--pid', String(app.pid)))[0],
    );
    await desktop.xdotool('windowactivate', '--sync', dialog, 'key', 'Escape');
    expect((await exited)[0]).toBe(1);
    expect(await stderr).toContain('cannot write to its data folder');
  });
});
