import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, globSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { describe, expect, it } from 'vitest';
import { call } from '../desktop/support/app.ts';
import { makeHome, useDesktop } from '../desktop/support/fixtures.ts';
import { until } from '../desktop/support/wait.ts';
import { modelFile } from '../model/support/real-models.ts';
import { lacks } from '../support/needs.ts';
import { longNotes, scratchFolder } from '../support/scratch.ts';
import { built, startAsUser, startWithWindow, statusOf, useInstalledApp } from './installed-app.ts';

describe.skipIf(lacks('desktop', 'packaging'))('the packaged app', () => {
  const installed = useInstalledApp();
  const desktop = useDesktop();

  it('starts as at login, with no window, and dreams once the user has left', async () => {
    const { root, home } = makeHome({ pollSeconds: 1, idleSeconds: 3 });
    const dreamLogs = () => globSync(join(home, 'dreams/*.md'));
    const leave = desktop.keepBusy();
    const { pid } = startAsUser(desktop, root, [installed.executable, '--hidden']);

    await until('the journal', () => globSync(join(home, 'journal.sqlite')).length);
    await delay(5000);
    expect(dreamLogs()).toEqual([]);

    await leave();
    const dreamLog = await until('a dream', () => dreamLogs()[0]);
    expect(readFileSync(dreamLog, 'utf8')).toMatch(/^## \d\d:\d\d — idle dream$/m);
    expect(statusOf(pid, 'Uid')).not.toContain('0');
    expect(await desktop.windows('--name', '^Lull$')).toEqual([]);
  });

  it('shows a first dream over its sample notes, in a sandboxed window', async () => {
    const { root } = makeHome({ notes: [] });
    const { browser, page, pid } = await startWithWindow(desktop, root, installed.executable);

    await call(page, 'addFolder', { path: null });
    const [first] = (await call(page, 'openMorning', { more: false })).fragments;
    await page.reload();
    await page.getByText(first.notes[0].title).first().waitFor();

    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const renderer = processInfo.find(({ type }) => type === 'renderer')!.id;
    // Chromium's two layers: a process namespace of its own, and a filter on its system calls.
    expect(statusOf(renderer, 'NSpid').length).toBeGreaterThan(statusOf(pid, 'NSpid').length);
    expect(Number(statusOf(renderer, 'Seccomp_filters'))).toBeGreaterThan(
      Number(statusOf(pid, 'Seccomp_filters')),
    );
  });

  it('parses a large folder on threads that start from its archive', async () => {
    const { root, notes: folder } = makeHome();
    cpSync(scratchFolder({ ...longNotes(), 'a.md': '---\nlull: false\n---' }), folder, { recursive: true });
    const { page } = await startWithWindow(desktop, root, installed.executable);
    expect(await call(page, 'skipped', { folder })).toMatchObject([{ path: 'a.md', kind: 'excluded' }]);
  });

  it('writes an autostart entry that names the installed program', async () => {
    const { root } = makeHome();
    const { page } = await startWithWindow(desktop, root, installed.executable);

    expect(await call(page, 'setStartAtLogin', { enabled: true })).toEqual({ enabled: true, problem: null });
    expect(readFileSync(join(root, '.config/autostart/lull.desktop'), 'utf8')).toContain(
      `\nExec="${installed.executable}" --hidden\n`,
    );
    expect(await call(page, 'setStartAtLogin', { enabled: false })).toEqual({
      enabled: false,
      problem: null,
    });
  });

  it.skipIf(lacks('models'))('runs the built-in model', async () => {
    const { root, writeSettings } = makeHome();
    const file = join(root, 'model.gguf');
    copyFileSync(modelFile('smollm2-360m'), file);
    // Several pairs, since so small a model's opinion on any one may be turned down.
    writeSettings({ model: { file }, morningSize: 5, dailyTokens: 4000, onset: { enabled: false } });
    const { page } = await startWithWindow(desktop, root, installed.executable);

    // The open window takes the first five pairs for today's morning, and opinions are for those that wait.
    for (const seed of [1, 2, 3, 4, 5]) await call(page, 'dream', { trigger: 'asked', seed });
    const { opinions, tokens, steps } = await call(page, 'sleep', { trigger: 'asked' });
    expect(opinions.length, JSON.stringify(steps)).toBeGreaterThan(0);
    expect(tokens).toBeGreaterThan(0);
  });

  it('carries the sentence model, and runs it with nothing downloaded', async () => {
    const { page } = await startWithWindow(desktop, makeHome().root, installed.executable);
    expect((await call(page, 'modelStatus')).sentenceModels.offer).toBeNull();
    expect(await call(page, 'checkSentenceModels')).toEqual(['all-MiniLM-L6-v2']);
    // The archive has the app's code as well, and is not compressed.
    expect(statSync(join(installed.folder, 'resources/app.asar')).size).toBeLessThan(80e6);
  });

  it('holds native code for this system’s CPU only', () => {
    const modules = join(installed.folder, 'resources/app.asar.unpacked/node_modules');
    expect(readdirSync(join(modules, '@node-llama-cpp'))).toEqual([`linux-${process.arch}`]);
    expect(readdirSync(join(modules, 'better-sqlite3/prebuilds'))).toEqual([`linux-${process.arch}.node`]);
  });

  it('cannot be used as Node, or be made to load other code', async () => {
    const wire = await getCurrentFuseWire(installed.executable);
    const isOn = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1';
    expect(isOn('RunAsNode')).toBe(false);
    expect(isOn('EnableNodeOptionsEnvironmentVariable')).toBe(false);
    expect(isOn('EnableNodeCliInspectArguments')).toBe(false);
    expect(isOn('GrantFileProtocolExtraPrivileges')).toBe(false);
    expect(isOn('OnlyLoadAppFromAsar')).toBe(true);
  });

  it('comes with a launcher, an icon and its licences', () => {
    const read = (path: string) => readFileSync(join(installed.root, path), 'utf8');
    expect(read('usr/share/applications/app.lull.Lull.desktop')).toContain('\nExec=/opt/Lull/lull-desktop\n');
    expect(read('usr/share/icons/hicolor/256x256/apps/lull-desktop.png')).toContain('PNG');
    const notices = read('opt/Lull/resources/THIRD-PARTY-NOTICES.txt');
    expect(notices).toMatch(/^react \S+ \(MIT\)\n\nMIT License/m);
    expect(notices).toMatch(/^ONNX Runtime.*^all-MiniLM-L6-v2 \(Apache-2.0\)/ms);
  });

  it('also comes as a tar.gz of the same program', () => {
    const unpack = ['-xzOf', built('.tar.gz'), '--wildcards', '*/resources/app.asar'];
    const archive = execFileSync('tar', unpack, { maxBuffer: Infinity });
    expect(archive.equals(readFileSync(join(installed.folder, 'resources/app.asar')))).toBe(true);
  });
});
