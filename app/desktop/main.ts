import { app, dialog } from 'electron';
import { messageOf } from '../contract/errors.ts';
import { findHome } from '../home/data-folder.ts';
import { registerPageScheme } from './page-protocol.ts';
import { prepareElectron, useDataFolder } from './prepare.ts';
import { start } from './start.ts';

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
