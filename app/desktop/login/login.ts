import type { App } from 'electron';
import type { Login } from '../../contract/calls/shell.ts';
import { messageOf } from '../../contract/errors.ts';
import {
  addAutostart,
  autostartFile,
  isAutostartOn,
  lastingLaunch,
  removeAutostart,
  repairAutostart,
} from './autostart.ts';

/** The argument that starts Lull in the tray, with no window. */
export const HIDDEN = '--hidden';

type LoginApp = Pick<App, 'isPackaged' | 'getAppPath' | 'getLoginItemSettings' | 'setLoginItemSettings'>;
type LoginProcess = Pick<NodeJS.Process, 'platform' | 'execPath' | 'env' | 'getuid'>;

export interface LoginItem {
  readonly read: () => Login;
  readonly set: (enabled: boolean) => Login;
  /** Follows a Lull that has moved. Only Linux has it: elsewhere, setting the item again would overrule the user. */
  readonly repair?: () => void;
  /** macOS passes no arguments to a login item, so there this stands in for `HIDDEN`. */
  readonly hasStartedLull?: () => boolean;
}

interface SystemItem extends Omit<LoginItem, 'set'> {
  readonly write: (enabled: boolean) => void;
}

export function createLoginItem(app: LoginApp, process: LoginProcess): LoginItem {
  const { write, ...item } = systemItem(app, process);

  function read(): Login {
    try {
      return item.read();
    } catch (error) {
      return { enabled: false, problem: `Start at login could not be read: ${messageOf(error)}` };
    }
  }

  /** Reads the result back, since Electron reports no refusal, by macOS or by the registry. */
  function set(enabled: boolean): Login {
    try {
      write(enabled);
    } catch (error) {
      return { ...read(), problem: `Start at login could not be changed: ${messageOf(error)}` };
    }
    const login = read();
    if (login.enabled === enabled || login.problem !== null) return login;
    return {
      ...login,
      problem: 'The system did not accept this. Change it in the system’s own login settings.',
    };
  }

  return { ...item, read, set };
}

function systemItem(app: LoginApp, process: LoginProcess): SystemItem {
  if (process.platform === 'darwin') return macItem(app);
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), HIDDEN];
  return process.platform === 'win32' ? windowsItem(app, process, args) : linuxItem(process, args);
}

function windowsItem(app: LoginApp, { execPath }: LoginProcess, args: string[]): SystemItem {
  // Electron quotes the arguments itself, but looks the path up as a command line, which would end at a space.
  const command = { path: `"${execPath}"`, args };
  return {
    write: (openAtLogin) => app.setLoginItemSettings({ ...command, openAtLogin }),
    read() {
      const { openAtLogin, executableWillLaunchAtLogin } = app.getLoginItemSettings(command);
      return openAtLogin && !executableWillLaunchAtLogin
        ? { enabled: false, problem: 'It was switched off in Task Manager or in Windows’ settings.' }
        : { enabled: openAtLogin, problem: null };
    },
  };
}

function macItem(app: LoginApp): SystemItem {
  return {
    write(openAtLogin) {
      // A checkout would register the bare Electron, without Lull in it.
      if (!app.isPackaged) throw new Error('on macOS, only the installed app can start at login.');
      app.setLoginItemSettings({ openAtLogin });
    },
    read() {
      const { status, openAtLogin } = app.getLoginItemSettings();
      return status === 'requires-approval'
        ? { enabled: false, problem: 'Allow Lull in System Settings, under General, Login Items.' }
        : { enabled: openAtLogin, problem: null };
    },
    hasStartedLull: () => app.getLoginItemSettings().wasOpenedAtLogin,
  };
}

function linuxItem({ execPath, env, getuid }: LoginProcess, args: string[]): SystemItem {
  const file = autostartFile(env);
  // Chromium refuses to start its sandbox as root.
  const launch = lastingLaunch(execPath, getuid?.() === 0 ? [...args, '--no-sandbox'] : args, env);
  return {
    write: (enabled) => (enabled ? addAutostart(file, launch) : removeAutostart(file)),
    read: () => ({ enabled: isAutostartOn(file), problem: null }),
    repair: () => repairAutostart(file, launch),
  };
}
