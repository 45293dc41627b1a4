import { statSync } from 'node:fs';
import { join } from 'node:path';
import { app, clipboard, dialog, shell as system } from 'electron';
import writeFileAtomic from 'write-file-atomic';
import { addSampleNotes } from '../../actions/sample-notes.ts';
import type { desktopCalls } from '../../contract/calls/shell.ts';
import { localDate } from '../../contract/dates.ts';
import { LullError, messageOf } from '../../contract/errors.ts';
import { resolveFolder } from '../../home/paths.ts';
import { changeSettings } from '../../home/settings-file.ts';
import { rememberLogin } from '../../runtime/report/last-login.ts';
import { bugReport } from '../../runtime/report/report.ts';
import type { Handlers, Shell } from '../shell.ts';

/** A night's worth, so that the first morning is a full one. */
const FIRST_DREAM_EPISODES = 8;

export function shellHandlers(shell: Shell): Handlers<typeof desktopCalls> {
  const { home, sensors, loop, jobs, login } = shell;
  return {
    status: () => ({ ...shell.summary(), idleSources: sensors.idle.describe(), power: sensors.power() }),
    pause: ({ minutes }) => loop.pause(minutes),
    resume: () => loop.resume(),
    stopWork: () => jobs.running()[0]?.stop('You stopped it.'),
    stopCheck: () =>
      jobs
        .running()
        .find(({ name }) => name === 'runCheck')
        ?.stop('You stopped it.'),
    chooseFolder: ({ title }) => chooseFolder(shell, title),
    addFolder: ({ path }) => addFolder(shell, path),
    openNote: ({ noteId }) => openNote(shell, noteId),
    saveExport: ({ format }) => saveExport(shell, format),
    showDataFolder: () => openPath(home.root),
    startAtLogin: login.read,
    setStartAtLogin: ({ enabled }) => rememberLogin(home, login.set(enabled)),
    bugReport: () =>
      bugReport(shell, { electron: shell.probes, isPackaged: app.isPackaged, login: login.read() }),
    copyText: ({ text }) => clipboard.writeText(text),
    // After the reply has gone out.
    quit: () => void setImmediate(() => app.quit()),
  };
}

export function parentOf({ window }: Shell): Electron.BrowserWindow {
  const parent = window.current();
  if (!parent) throw new LullError('The window was closed.');
  return parent;
}

async function chooseFolder(shell: Shell, title: string): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(parentOf(shell), {
    title,
    defaultPath: app.getPath('home'),
    properties: ['openDirectory', 'createDirectory'],
  });
  return filePaths[0] ?? null;
}

async function addFolder(shell: Shell, path: string | null): Promise<void> {
  const { home, session, loop } = shell;
  const context = session.context();
  const folder = resolveFolder(path ?? addSampleNotes(context));
  if ([...context.folders, ...context.settings.notes.map(resolveFolder)].includes(folder)) return;
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new LullError(`There is no folder at ${folder}.`);

  changeSettings(home.settingsFile, { notes: [...context.settings.notes, folder] });
  try {
    await shell.jobs.run('dream', { trigger: 'asked', fill: { episodes: FIRST_DREAM_EPISODES } });
  } finally {
    await loop.poll();
  }
}

async function openNote({ jobs }: Shell, noteId: number): Promise<void> {
  const { file, urls } = await jobs.run('noteAddress', { noteId });
  // A vault can outlive the app that made it.
  const url = urls.find((each) => app.getApplicationNameForProtocol(each) !== '');
  await (url ? system.openExternal(url) : openPath(file));
}

async function openPath(path: string): Promise<void> {
  const problem = await system.openPath(path);
  if (problem) throw new LullError(`${path} could not be opened: ${problem}`);
}

async function saveExport(shell: Shell, format: 'markdown' | 'json'): Promise<string | null> {
  const name = `lull-${localDate(Date.now())}.${format === 'json' ? 'json' : 'md'}`;
  const { canceled, filePath } = await dialog.showSaveDialog(parentOf(shell), {
    defaultPath: join(app.getPath('documents'), name),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return null;
  const text = await shell.jobs.run('exportJournal', { format });
  await writeFileAtomic(filePath, text).catch((error: unknown) => {
    throw new LullError(`${filePath} could not be written: ${messageOf(error)}`);
  });
  return filePath;
}
