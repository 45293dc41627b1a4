import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { until } from './wait.ts';

const SCREEN = { width: 1280, height: 1024 };
const PANEL = [
  '--edge',
  'top',
  '--align',
  'right',
  '--widthtype',
  'pixel',
  '--width',
  '200',
  '--height',
  '32',
];
/** The middle of the first icon in the panel. */
const TRAY_ICON = [SCREEN.width - 16, 16];

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

/** A real X desktop on a free display: a server, a window manager and, unless `panel` is false, a tray. */
export async function startDesktop({ panel = true } = {}) {
  // `-ac` lets a test run the app as another user. Without `-noreset`, idle time restarts with each last client.
  const screen = `${SCREEN.width}x${SCREEN.height}x24`;
  const server = spawn(
    'Xvfb',
    ['-displayfd', '3', '-screen', '0', screen, '-ac', '-noreset', '-nolisten', 'tcp'],
    {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    },
  );
  const children: ChildProcess[] = [server];
  const killAll = () => children.toReversed().forEach((child) => child.kill());
  process.once('exit', killAll);
  const [display] = await once(createInterface(server.stdio[3] as Readable), 'line');

  /** For a process that is to run on this desktop, and to know nothing of the developer's own. */
  const env: Record<string, string> = {
    ...(process.env as Record<string, string>),
    DISPLAY: `:${display}`,
    XDG_SESSION_TYPE: 'x11',
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    GDK_GL: 'disable',
    NO_AT_BRIDGE: '1',
  };
  delete env.WAYLAND_DISPLAY;

  const run = async (program: string, ...args: (string | number)[]) =>
    (await promisify(execFile)(program, args.map(String), { env })).stdout.trim();
  const xdotool = (...args: (string | number)[]) => run('xdotool', ...args);
  const start = (program: string, ...args: string[]) =>
    children.push(spawn(program, args, { env, stdio: 'ignore' }));
  /** The ids of the visible windows that match, as `xdotool search` takes it. */
  const windows = async (...search: string[]) =>
    (await xdotool('search', '--onlyvisible', ...search).catch(() => '')).split('\n').filter(Boolean);

  async function startPanel() {
    start('trayer', ...PANEL);
    await until('the panel', async () => (await windows('--class', 'trayer')).length);
  }

  let step = 0;
  /** Real input, which resets the idle time. Playwright's clicks and keys do not. */
  const moveMouse = () => xdotool('mousemove', 20 + (step++ % 2) * 10, SCREEN.height - 20);

  /** Moves the mouse until the function that it gives is called. */
  function keepBusy() {
    let isBusy = true;
    const moving = (async () => {
      for (; isBusy; await delay(200)) await moveMouse();
    })().catch(() => undefined); // The desktop was stopped first.
    return async () => {
      isBusy = false;
      await moving;
    };
  }

  async function isMenuOpen() {
    const tree = await run('xwininfo', '-root', '-children').catch(() => '');
    for (const [, id] of tree.matchAll(/^\s+(0x\w+) /gm)) {
      const facts = await run('xwininfo', '-id', id!, '-stats', '-wm').catch(() => '');
      if (/IsViewable/.test(facts) && /Menu/.test(facts)) return true;
    }
    return false;
  }

  /** Clicks again while nothing opens, since the icon may not have reached the panel yet. */
  async function openTrayMenu() {
    await until('the tray menu', async () => {
      await xdotool('mousemove', ...TRAY_ICON, 'click', 3);
      return until('the menu', isMenuOpen, 2000).catch(() => false);
    });
  }

  /** Opens the tray's menu with the mouse, and presses keys in it, such as `Down`, `Return`. */
  async function useTrayMenu(...keys: string[]) {
    await openTrayMenu();
    await xdotool('key', '--delay', 150, ...keys);
  }

  async function stop() {
    process.off('exit', killAll);
    const exited = once(server, 'exit');
    killAll();
    await exited;
  }

  start('openbox', '--sm-disable');
  await until('the window manager', () => xdotool('get_desktop').catch(() => ''));
  if (panel) await startPanel();
  return { env, run, xdotool, windows, startPanel, moveMouse, keepBusy, openTrayMenu, useTrayMenu, stop };
}
