// The least that an Electron tray app can be, with the two switches by which Lull saves memory.
import { join } from 'node:path';
import process from 'node:process';
import { app, BrowserWindow, Menu, Tray } from 'electron';

app.disableHardwareAcceleration();
app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
app.setPath('userData', process.env.LULL_HOME);
Menu.setApplicationMenu(null);
if (!app.requestSingleInstanceLock()) app.exit();

let tray;
app.on('ready', () => {
  tray = new Tray(join(import.meta.dirname, '../../../build/icons/tray/resting.png'));
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]));
});
app.on('second-instance', () => {
  const window = new BrowserWindow({ width: 1000, height: 720, webPreferences: { spellcheck: false } });
  window.loadURL('data:text/html,<title>Lull</title>Hello');
});
app.on('window-all-closed', () => undefined);
