import { EventEmitter } from 'node:events';
import { app, BrowserWindow, Menu, nativeTheme, session, type MenuItemConstructorOptions } from 'electron';
import type { Page, WindowEvent } from '../../contract/ipc.ts';
import { packageFile } from '../../home/paths.ts';
import type { Log } from '../../runtime/log.ts';
import { EVENT_CHANNEL } from '../channels.ts';
import { dockSwitch } from './dock.ts';
import { confineSession, PAGE_ORIGIN } from './page-protocol.ts';

/** The page's own background, so that opening does not flash. */
const BACKGROUND = { light: '#f8f5ee', dark: '#14161f' };
/** A page that crashes again this soon after a reload is closed, and not reloaded for ever. */
const CRASH_LOOP_MS = 10_000;

/** The one window. It exists only while it is open, so that its memory goes with it. */
export interface AppWindow {
  /** Without `page`, an open window stays on its own, and a new one shows the morning. */
  readonly show: (page?: Page) => void;
  readonly send: (event: WindowEvent) => void;
  readonly current: () => BrowserWindow | null;
  readonly events: EventEmitter<{ opened: []; closed: [] }>;
}

export function createAppWindow(log: Log): AppWindow {
  const events: AppWindow['events'] = new EventEmitter();
  let window: BrowserWindow | null = null;
  let isPrepared = false;
  const showInDock = dockSwitch(app.dock);
  // A package starts outside the dock, and a checkout in it.
  showInDock(false);

  function open(page: Page): void {
    // Not at start-up: an app that never opens its window never pays for a browser session.
    if (!isPrepared) {
      confineSession(session.defaultSession);
      Menu.setApplicationMenu(windowMenu());
      isPrepared = true;
    }
    window = newWindow();
    window.once('closed', () => {
      window = null;
      showInDock(false);
      events.emit('closed');
    });
    reloadAfterCrash(window, log);
    window.loadURL(`${PAGE_ORIGIN}/index.html#${page}`).catch((error: unknown) => {
      if (window) log.error('The window did not load.', error);
    });
    showInDock(true);
    events.emit('opened');
  }

  function send(event: WindowEvent): void {
    if (window && !window.isDestroyed() && !window.webContents.isCrashed()) {
      window.webContents.send(EVENT_CHANNEL, event);
    }
  }

  function show(page?: Page): void {
    if (!window) return open(page ?? 'morning');
    if (page) send({ type: 'show', page });
    if (window.isMinimized()) window.restore();
    window.show();
  }

  return { show, send, current: () => window, events };
}

function newWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Lull',
    icon: packageFile('build/icons/icon.png'),
    width: 1000,
    height: 720,
    minWidth: 480,
    minHeight: 420,
    useContentSize: true,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light,
    webPreferences: {
      preload: packageFile('out/desktop/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // On X11 a restored window can be active without Electron noticing, and its page then gets no keys.
  window.on('restore', () => window.webContents.focus());
  return window;
}

function reloadAfterCrash(window: BrowserWindow, log: Log): void {
  let lastCrashMs = -Infinity;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    log.error(`The window's process has gone: ${reason}.`);
    const isLooping = performance.now() - lastCrashMs < CRASH_LOOP_MS;
    lastCrashMs = performance.now();
    // Chromium is still tearing the old process down during this event.
    setImmediate(() => {
      if (window.isDestroyed()) return;
      if (isLooping) window.destroy();
      else window.webContents.reload();
    });
  });
}

/** The menu bar stays hidden outside macOS. It is there for its keys: copy, paste, zoom, close and quit. */
function windowMenu(): Menu {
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
