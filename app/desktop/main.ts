import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { messageOf } from '../contract/errors.ts';
import { explained, findHome, prepareHome, type Home } from '../home/data-folder.ts';
import { start } from './start.ts';
import { APP_ID } from './tray/notifier.ts';
import { registerPageScheme } from './window/page-protocol.ts';

/** What must be set before Electron is ready. */
function prepareElectron(): void {
  // The page is text, and a GPU process would cost more memory than the rest of Lull.
  app.disableHardwareAcceleration();
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  // Chromium has no business on the network: a model is reached by the worker alone.
  app.commandLine.appendSwitch('disable-background-networking');
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  Menu.setApplicationMenu(null);
}

/**
 * Keeps Electron's profile, and with it the single-instance lock, in the data folder. Throws if that cannot be
 * written, since a lock that cannot be made looks just like another instance.
 */
function useDataFolder(home: Home): void {
  const profile = join(home.root, 'electron');
  try {
    prepareHome(home);
    mkdirSync(profile, { recursive: true });
    for (const folder of [home.root, profile]) accessSync(folder, constants.W_OK);
  } catch (error) {
    throw explained(error, home);
  }
  app.setPath('userData', profile);
}

async function main(): Promise<void> {
  const home = findHome();
  prepareElectron();
  registerPageScheme();
  useDataFolder(home);
  if (!app.requestSingleInstanceLock()) {
    console.error('Lull is already running.');
    return app.quit();
  }
  await app.whenReady();
  await start(home);
}

async function giveUp(error: unknown): Promise<void> {
  console.error(messageOf(error));
  // On Linux a dialog cannot be shown any earlier.
  await app.whenReady();
  dialog.showErrorBox('Lull cannot start', messageOf(error));
  app.exit(1);
}

// Not awaited: Electron becomes ready only after this module has been evaluated.
main().catch(giveUp);
