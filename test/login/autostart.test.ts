import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  addAutostart,
  autostartFile,
  isAutostartOn,
  lastingLaunch,
  removeAutostart,
  repairAutostart,
} from '../../app/desktop/login/autostart.ts';
import { lacks } from '../support/needs.ts';

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'lull-login-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = autostartFile({ XDG_CONFIG_HOME: join(folder, 'config') });

  /** A program that prints its own path and its arguments. */
  const install = (path, portable = false) => {
    const program = join(folder, path);
    mkdirSync(dirname(program), { recursive: true });
    writeFileSync(program, '#!/bin/sh\nprintf "%s\\n" "$0" "$@"\n', { mode: 0o755 });
    return { program, args: ['--hidden'], portable };
  };
  /** GLib's launcher is the one that GNOME and its relatives use at login. */
  const logIn = () => execFileSync('gio', ['launch', file], { encoding: 'utf8' }).trimEnd().split('\n');
  return { folder, file, install, logIn };
}

describe('the autostart entry', () => {
  it('is added and removed', () => {
    const { file, install } = setUp();
    expect(isAutostartOn(file)).toBe(false);
    addAutostart(file, install('lull'));
    expect(isAutostartOn(file)).toBe(true);
    removeAutostart(file);
    expect(existsSync(file)).toBe(false);
  });

  it.each(['Hidden=true', 'X-GNOME-Autostart-enabled=false'])('stays off after a move, given %s', (line) => {
    const { file, install } = setUp();
    addAutostart(file, install('Lull.AppImage', true));
    appendFileSync(file, `${line}\n`);
    repairAutostart(file, install('Applications/Lull.AppImage', true));
    expect(readFileSync(file, 'utf8')).toContain('Applications');
    expect(isAutostartOn(file)).toBe(false);
  });

  it('is never created by a repair', () => {
    const { file, install } = setUp();
    repairAutostart(file, install('Lull.AppImage', true));
    expect(existsSync(file)).toBe(false);
  });
});

describe.skipIf(lacks('gio'))('at login', () => {
  it.each(['opt/lull', 'My Apps/Lull 2/lull', 'Zoë’s "apps"/$HOME `id` \\ & (old)/lull', '100% mine/lull'])(
    'starts %s',
    (path) => {
      const { file, install, logIn } = setUp();
      const launch = { ...install(path), args: ['/a checkout/50%u', '--hidden'] };
      addAutostart(file, launch);
      expect(logIn()).toEqual([launch.program, ...launch.args]);
    },
  );

  it('starts the AppImage, not its temporary mount', () => {
    const { file, install, logIn } = setUp();
    const env = { APPIMAGE: install('My Apps/Lull.AppImage').program, APPDIR: '/tmp/.mount_Lull1' };
    addAutostart(file, lastingLaunch('/tmp/.mount_Lull1/lull', ['--hidden'], env));
    expect(logIn()).toEqual([env.APPIMAGE, '--hidden']);
  });

  it('starts Lull, not another AppImage whose terminal it was launched from', () => {
    const { file, install, logIn } = setUp();
    const { program } = install('opt/lull');
    const env = { APPIMAGE: install('Editor.AppImage').program, APPDIR: '/tmp/.mount_Editor1' };
    addAutostart(file, lastingLaunch(program, [], env));
    expect(logIn()).toEqual([program]);
  });

  it('starts a Lull that was moved and has run since', () => {
    const { folder, file, install, logIn } = setUp();
    const launch = install('Downloads/lull');
    addAutostart(file, launch);
    const moved = { ...launch, program: join(folder, 'new $& place') };
    renameSync(launch.program, moved.program);
    repairAutostart(file, moved);
    expect(logIn()).toEqual([moved.program, '--hidden']);
  });

  it('starts the installed Lull after a copy elsewhere has run', () => {
    const { file, install, logIn } = setUp();
    const installed = install('opt/lull');
    addAutostart(file, installed);
    repairAutostart(file, install('checkout/electron'));
    expect(logIn()).toEqual([installed.program, '--hidden']);
  });
});
