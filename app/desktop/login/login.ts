import { app } from 'electron';
import { messageOf } from '../../contract/errors.ts';
import type { Output } from '../../contract/ipc.ts';
import {
  addAutostart,
  autostartFile,
  isAutostartOn,
  lastingLaunch,
  removeAutostart,
  repairAutostart,
  type Launch,
} from './autostart.ts';

type Login = Output<'startAtLogin'>;

export function readLogin(): Login {
  try {
    return process.platform === 'linux'
      ? { enabled: isAutostartOn(autostartFile(process.env)), problem: null }
      : readLoginItem();
  } catch (error) {
    return { enabled: false, problem: `Start at login could not be read: ${messageOf(error)}` };
  }
}

/** Reads the result back, since macOS ignores an unsigned app's request without an error. */
export function setLogin(enabled: boolean): Login {
  try {
    if (process.platform !== 'linux') setLoginItem(enabled);
    else if (enabled) addAutostart(autostartFile(process.env), linuxLaunch());
    else removeAutostart(autostartFile(process.env));
  } catch (error) {
    return { ...readLogin(), problem: `Start at login could not be changed: ${messageOf(error)}` };
  }
  const login = readLogin();
  if (login.enabled === enabled || login.problem !== null) return login;
  return {
    ...login,
    problem: 'The system did not accept this. Change it in the system’s own login settings.',
  };
}

/** For start-up. Windows and macOS are left alone, where setting the item again would overrule the user. */
export function repairLogin(): void {
  if (process.platform === 'linux') repairAutostart(autostartFile(process.env), linuxLaunch());
}

/** macOS passes no arguments to a login item, so there this stands in for `--hidden`. */
export function openedAtLogin(): boolean {
  return process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
}

function readLoginItem(): Login {
  const item = app.getLoginItemSettings({ args: windowsArguments() });
  if (process.platform === 'win32')
    return { enabled: item.openAtLogin && item.executableWillLaunchAtLogin, problem: null };
  return item.status === 'requires-approval'
    ? { enabled: false, problem: 'Allow Lull in System Settings, under General, Login Items.' }
    : { enabled: item.openAtLogin, problem: null };
}

function setLoginItem(enabled: boolean): void {
  if (process.platform === 'darwin' && !app.isPackaged)
    throw new Error('on macOS, only the installed app can start at login.');
  app.setLoginItemSettings({ openAtLogin: enabled, args: windowsArguments() });
}

function windowsArguments(): string[] {
  return [...(app.isPackaged ? [] : [`"${app.getAppPath()}"`]), '--hidden'];
}

function linuxLaunch(): Launch {
  const checkout = app.isPackaged ? [] : [app.getAppPath()];
  // Chromium refuses to start its sandbox as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return lastingLaunch(process.execPath, [...checkout, ...asRoot, '--hidden'], process.env);
}
