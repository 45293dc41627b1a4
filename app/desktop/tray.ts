import { Menu, Tray } from 'electron';
import { packageFile } from '../runtime/package-file.ts';
import { trayMenu, type TrayCommands, type TrayView } from './tray-menu.ts';

/** macOS tints an image whose name ends in `Template` to suit the menu bar. */
const ICON_ENDINGS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'Template.png', win32: '.ico' };

function iconOf(state: TrayView['state']): string {
  return packageFile(`build/icons/tray/${state}${ICON_ENDINGS[process.platform] ?? '.png'}`);
}

export interface AppTray {
  readonly update: (view: TrayView) => void;
}

export function createTray(commands: TrayCommands): AppTray {
  let state: TrayView['state'] = 'resting';
  let drawn = '';
  const tray = new Tray(iconOf(state));
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => commands.show('morning'));

  function update(view: TrayView): void {
    // Setting an icon can write a file, and setting a menu closes the open one.
    const key = JSON.stringify([
      view.state,
      view.reason,
      view.next,
      view.unread,
      view.pause,
      view.folders.length,
    ]);
    if (key === drawn) return;
    drawn = key;
    if (view.state !== state) tray.setImage(iconOf((state = view.state)));
    tray.setToolTip(view.state === 'unread' ? `Lull: ${view.unread} unread` : `Lull: ${view.reason}`);
    tray.setContextMenu(Menu.buildFromTemplate(trayMenu(view, commands)));
  }

  return { update };
}
