import { Menu, type MenuItemConstructorOptions } from 'electron';

/** The menu bar stays hidden outside macOS. It is there for its keys: copy, paste, zoom, close and quit. */
export function windowMenu(): Menu {
  const first: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [{ role: 'appMenu' }, { role: 'fileMenu' }]
      : [{ label: '&File', submenu: [{ role: 'close' }, { role: 'quit', accelerator: 'Ctrl+Q' }] }];
  return Menu.buildFromTemplate([
    ...first,
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // On most keyboards the plus sign needs Shift.
        { role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false },
        { role: 'zoomOut' },
      ],
    },
  ]);
}
