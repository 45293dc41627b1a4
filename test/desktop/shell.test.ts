import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import { commandLine } from '../support/cli.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { call } from './support/app.ts';
import { makeHome, startApp, useDesktop } from './support/fixtures.ts';
import { dreamsDone, episodesIn, firstPoll, query, runsIn } from './support/journal.ts';
import { until } from './support/wait.ts';
import { DIALECTS } from './window/support/dialects.ts';
import { expectAccessible, startReader } from './window/support/reader.ts';
import { seedJournal } from './window/support/seed.ts';

describe.skipIf(lacks('desktop'))('the shell', () => {
  const desktop = useDesktop({ panel: false });

  it('works without a tray, and finds a panel that comes late', async () => {
    const { home } = makeHome();
    const app = await startApp(desktop, { home, hidden: true });
    await firstPoll(home);
    await app.openWindow();
    await app.closeWindow();
    expect(episodesIn(home)).toEqual([]);

    await desktop.startPanel();
    await desktop.useTrayMenu('Down', 'Down', 'Return');
    await dreamsDone(home);
    expect(episodesIn(home)).toMatchObject([{ trigger: 'asked' }]);

    const isPaused = () => query(home, 'SELECT 1 FROM schedule WHERE paused').length > 0;
    await desktop.useTrayMenu('Down', 'Down', 'Down', 'Right', 'Return');
    await until('the pause', isPaused);
    await desktop.useTrayMenu('Down', 'Down', 'Down', 'Return');
    await until('the end of the pause', () => !isPaused());

    await desktop.useTrayMenu('Up', 'Up', 'Up', 'Return');
    expect((await app.window()).url()).toMatch(/#status$/);

    const exited = once(app.electron.process(), 'exit');
    await desktop.useTrayMenu('Up', 'Return');
    expect(await exited).toEqual([0, null]);
  });

  it('dreams at once over a new folder, and not over one that it has', async () => {
    const { home, notes } = makeHome({ notes: [] });
    const app = await startApp(desktop, { home });
    const page = await app.window();
    await expect(call(page, 'addFolder', { path: join(notes, 'nowhere') })).rejects.toThrow(/no folder at/);
    await call(page, 'addFolder', { path: notes });
    await page.getByRole('article').waitFor();
    const count = episodesIn(home).length;
    await call(page, 'addFolder', { path: `${notes}/` });
    expect(episodesIn(home)).toHaveLength(count);
    expect(await call(page, 'status')).toMatchObject({
      state: 'unread',
      unread: 5,
      folders: [{ path: notes }],
    });

    // What the command line does reaches the open window.
    const lull = commandLine(home);
    const { fragments } = await lull.json('log');
    await lull.json('dismiss', fragments[0].id);
    await page.getByText('Dismissed.').waitFor();

    const file = join(home, 'export.json');
    await app.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, file);
    expect(await call(page, 'saveExport', { format: 'json' })).toBe(file);
    expect(readFileSync(file, 'utf8')).toContain(fragments[0].from);
  });

  it('shows a bug report before it copies it, and tells the command of the login item', async () => {
    const { home, root } = makeHome();
    const { app, page, button, see } = await startReader(desktop, home);
    const clipboard = () => app.electron.evaluate(({ clipboard }) => clipboard.readText());
    await call(page, 'setStartAtLogin', { enabled: true });
    await app.electron.evaluate(({ shell }) => {
      shell.openPath = (path) => Promise.reject(new TypeError(path));
    });
    await expect(call(page, 'showDataFolder')).rejects.toThrow(root);

    await button('Status').click();
    await button('Make a report…').click();
    const text = await page.getByRole('region', { name: 'The report' }).textContent();
    expect(text).toMatch(/Electron \d+[^]*powerMonitor: answers \d[^]*login\n {2}On\n[^]*llama-cpp loads/);
    expect(text).toContain('A call of the window … TypeError');
    expect(text).not.toContain(basename(root));
    await expectAccessible(page, 'the report');
    expect(await clipboard()).toBe('');
    await button('Copy').click();
    await see('The report is copied.');
    expect(await clipboard()).toBe(text);

    expect((await commandLine(home).json('doctor', '--report')).report).toContain('On, as the app found it');
  });

  it('opens a note in the first of its apps that is installed', async () => {
    const { home } = makeHome({ notes: [scratchFolder(DIALECTS.logseq.files)] });
    await seedJournal(home, ({ dream, show }) => show(dream([{ notes: DIALECTS.logseq.notes }])));
    const { app, page, stored } = await startReader(desktop, home);
    const noteId = (await stored()).fragments[0].notes[0].id;

    for (const installed of [['logseq-og:', 'logseq:'], ['logseq:']]) {
      const opened = await app.electron.evaluateHandle(({ app, shell }, installed) => {
        const schemes: string[] = [];
        app.getApplicationNameForProtocol = (url) =>
          installed.includes(new URL(url).protocol) ? 'Logseq' : '';
        shell.openExternal = async (url) => void schemes.push(new URL(url).protocol);
        return schemes;
      }, installed);
      await call(page, 'openNote', { noteId });
      expect(await opened.jsonValue()).toEqual([installed[0]]);
    }
  });

  it('catches up straight away where idle time cannot be read, and says why', async () => {
    const { home } = makeHome({ pollSeconds: 1 });
    const app = await startApp(desktop, { home, hidden: true, env: { WAYLAND_DISPLAY: 'only-in-name' } });
    await firstPoll(home);
    query(home, `UPDATE schedule SET dreamt_ms = dreamt_ms - ${DAY_MS}`);
    await dreamsDone(home);
    await app.quit();

    expect(await commandLine(home).json('doctor')).toMatchObject({
      unread: 5,
      runs: [{ name: 'catch-up' }],
      idleSources: [{ name: 'powerMonitor', health: 'unavailable' }, { name: 'desktop-idle' }],
    });
  });

  it('catches up before it shows a morning, when a day has gone by without a dream', async () => {
    const { home } = makeHome();
    const app = await startApp(desktop, { home, hidden: true });
    await firstPoll(home);
    query(home, `UPDATE schedule SET dreamt_ms = dreamt_ms - ${DAY_MS}`);

    const page = await app.openWindow();
    expect((await call(page, 'openMorning', { more: false })).fragments).toHaveLength(5);
    expect(runsIn(home)).toMatchObject([{ name: 'catch-up', outcome: 'done' }]);
  });
});
