import { isDeepStrictEqual } from 'node:util';
import { Menu, Tray } from 'electron';
import { packageFile } from '../home/paths.ts';
import { panelCameLate } from './late-panel.ts';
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
