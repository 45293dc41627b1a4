import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { autostartFile } from '../../app/desktop/login/autostart.ts';
import { createLoginItem } from '../../app/desktop/login/login.ts';
import { scratchFolder } from '../support/scratch.ts';
import { fakeMac, fakeWindows } from './fake-systems.ts';

const ON = { enabled: true, problem: null };
const OFF = { enabled: false, problem: null };
const offBecause = (words: string) => ({ enabled: false, problem: expect.stringContaining(words) });

function on<System extends { app; process }>(system: System) {
  return { ...system, login: createLoginItem(system.app, system.process) };
}

describe('on Windows', () => {
  const installedFor = (user: string) => `C:\\Users\\${user}\\AppData\\Local\\Programs\\Lull\\Lull.exe`;

  it.each(['user', 'First Last', 'Zoë & O’Neil (2)'])('is turned on and off for the user %s', (user) => {
    const { login, logIn } = on(fakeWindows(installedFor(user)));
    expect(login.read()).toEqual(OFF);
    expect(login.set(true)).toEqual(ON);
    expect(logIn()).toEqual([installedFor(user), '--hidden']);
    expect(login.set(false)).toEqual(OFF);
    expect(logIn()).toBeNull();
  });

  it.each(['C:\\lull', 'D:\\My Code\\lull'])('starts the checkout in %s', (checkout) => {
    const electron = `${checkout}\\node_modules\\electron\\dist\\electron.exe`;
    const { login, logIn } = on(fakeWindows(electron, checkout));
    expect(login.set(true)).toEqual(ON);
    expect(logIn()).toEqual([electron, checkout, '--hidden']);
  });

  it('knows the item that Lull 0.1.0 made', () => {
    const { login, app } = on(fakeWindows(installedFor('First Last')));
    app.setLoginItemSettings({ openAtLogin: true, args: ['--hidden'] });
    expect(login.read()).toEqual(ON);
  });

  it('leaves Task Manager’s switch off until the user turns it on in Lull', () => {
    const { login, registry, logIn } = on(fakeWindows(installedFor('user')));
    login.set(true);
    registry.isSwitchedOff = true;
    login.repair?.();
    expect(login.read()).toEqual(offBecause('Task Manager'));
    expect(logIn()).toBeNull();
    expect(login.set(true)).toEqual(ON);
  });

  it('says so when the registry is locked', () => {
    const { login, registry } = on(fakeWindows(installedFor('user')));
    registry.isWritable = false;
    expect(login.set(true)).toEqual(offBecause('did not accept'));
  });
});

describe('on macOS', () => {
  it('is turned on and off, and knows a start at login', () => {
    const { login, service } = on(fakeMac('enabled'));
    expect([login.read(), login.set(true), login.set(false)]).toEqual([OFF, ON, OFF]);
    expect(login.hasStartedLull()).toBe(false);
    service.wasOpenedAtLogin = true;
    expect(login.hasStartedLull()).toBe(true);
  });

  it('says where to approve it, and sees the approval', () => {
    const { login, service } = on(fakeMac('requires-approval'));
    expect(login.set(true)).toEqual(offBecause('Login Items'));
    service.status = 'enabled';
    expect(login.read()).toEqual(ON);
  });

  it('notices a silent refusal', () => {
    expect(on(fakeMac('not-found')).login.set(true)).toEqual(offBecause('did not accept'));
  });

  it('never registers a checkout’s bare Electron', () => {
    expect(on(fakeMac('enabled', false)).login.set(true)).toEqual(offBecause('only the installed app'));
  });
});

describe('on Linux', () => {
  function linux(uid: number, files = {}) {
    const env = { XDG_CONFIG_HOME: scratchFolder(files) };
    const app = { isPackaged: false, getAppPath: () => '/src/lull' };
    const process = { platform: 'linux', execPath: '/bin/electron', env, getuid: () => uid };
    return on({ app, process, entry: () => readFileSync(autostartFile(env), 'utf8') });
  }

  it.each([
    [1000, 'Exec=/bin/electron /src/lull --hidden\n'],
    [0, 'Exec=/bin/electron /src/lull --hidden --no-sandbox\n'],
  ])('keeps the sandbox for all but root: user %i', (uid, line) => {
    const { login, entry } = linux(uid);
    expect(login.set(true)).toEqual(ON);
    expect(entry()).toContain(line);
    expect(login.set(false)).toEqual(OFF);
  });

  it('says so when the entry cannot be written', () => {
    expect(linux(1000, { autostart: 'a file' }).login.set(true)).toEqual(offBecause('could not be changed'));
  });
});
