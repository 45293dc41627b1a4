import { execFile } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual, promisify } from 'node:util';
import { Menu, Tray } from 'electron';
import { packageFile } from '../../home/paths.ts';
import { trayMenu, type TrayCommands, type TrayView } from './menu.ts';

/** macOS tints an image whose name ends in `Template` to suit the menu bar. */
const ICON_ENDINGS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Template.png', win32: '.ico' };

function iconOf(state: TrayView['state']): string {
  return packageFile(`build/icons/tray/${state}${ICON_ENDINGS[process.platform] ?? '.png'}`);
}

interface AppTray {
  readonly update: (view: TrayView) => void;
}

export function createTray(commands: TrayCommands): AppTray {
  let view: TrayView | undefined;
  let tray = newTray();

  function newTray(): Tray {
    const made = new Tray(iconOf(view?.state ?? 'resting'));
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') made.on('click', () => commands.show('morning'));
    return made;
  }

  function drawMenu(shown: TrayView): void {
    tray.setToolTip(shown.state === 'unread' ? `Lull: ${shown.unread} unread` : `Lull: ${shown.reason}`);
    tray.setContextMenu(Menu.buildFromTemplate(trayMenu(shown, commands)));
  }

  function update(next: TrayView): void {
    // Setting an icon can write a file, and setting a menu closes the open one.
    if (isDeepStrictEqual(next, view)) return;
    if (next.state !== (view?.state ?? 'resting')) tray.setImage(iconOf(next.state));
    drawMenu((view = next));
  }

  void panelCameLate().then((cameLate) => {
    if (!cameLate) return;
    tray.destroy();
    tray = newTray();
    if (view) drawMenu(view);
  });

  return { update };
}

const WATCHER = 'org.kde.StatusNotifierWatcher';
/** Two minutes in all. A panel that has not come by then is not part of the login. */
const WAITS_SECONDS = [2, 4, 8, 16, 32, 64];

/**
 * At login on Linux, Lull can start before the panel does. Electron looks for a StatusNotifier panel only when
 * an icon is made, so the icon would stay missing. Resolves to true if such a panel has turned up since.
 */
async function panelCameLate(): Promise<boolean> {
  if (process.platform !== 'linux' || !process.env.DBUS_SESSION_BUS_ADDRESS || (await hasPanel()))
    return false;
  for (const seconds of WAITS_SECONDS) {
    await delay(seconds * 1000);
    if (await hasPanel()) return true;
  }
  return false;
}

function hasPanel(): Promise<boolean> {
  return promisify(execFile)('dbus-send', [
    '--session',
    '--print-reply',
    `--dest=${WATCHER}`,
    '/StatusNotifierWatcher',
    'org.freedesktop.DBus.Properties.Get',
    `string:${WATCHER}`,
    'string:IsStatusNotifierHostRegistered',
  ]).then(
    ({ stdout }) => stdout.includes('boolean true'),
    () => false,
  );
}
