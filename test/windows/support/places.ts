import { homedir } from 'node:os';
import { join } from 'node:path';

export const WINE_ROOT = join(homedir(), '.cache', 'lull', 'wine');
export const WINE_READY = join(WINE_ROOT, 'ready');
export const NODE_EXE = join(WINE_ROOT, 'package/bin/node.exe');

export const WINE_ENV = {
  ...process.env,
  WINEPREFIX: join(WINE_ROOT, 'prefix'),
  WINEDEBUG: '-all',
  // No offer to download a browser, no crash dialog, and the real PowerShell.
  WINEDLLOVERRIDES: 'mshtml=;winedbg.exe=d;powershell.exe=n',
  DISPLAY: '',
  // Wine maps file names by the locale.
  LC_ALL: 'C.UTF-8',
  NO_COLOR: '1',
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
};
