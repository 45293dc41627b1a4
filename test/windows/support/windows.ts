import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { packageFile } from '../../../app/home/paths.ts';
import { until } from '../../desktop/support/wait.ts';
import { LULL } from '../../support/cli.ts';
import { NODE_EXE, WINE_ENV } from './places.ts';

/** Wine shows the whole of Linux as drive Z. */
const onDriveZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

/** A user's folder on drive C, with a space in its name, and the built command run by Node for Windows. */
export function onWindows(files?: Record<string, string>) {
  const root = mkdtempSync(join(WINE_ENV.WINEPREFIX, 'drive_c', 'users', 'A User '));
  const running = new Set<() => Promise<unknown>>();
  onTestFinished(async () => {
    for (const stop of running) await stop();
    rmSync(root, { recursive: true });
  });

  /** A path below the user's folder, as the test sees it and as Windows does. */
  const here = (path: string) => join(root, path);
  const there = (path: string) => `C:\\users\\${basename(root)}\\${path.replaceAll('/', '\\')}`;
  function write(path: string, text: string) {
    mkdirSync(dirname(here(path)), { recursive: true });
    writeFileSync(here(path), text);
  }
  if (files) for (const [path, text] of Object.entries(files)) write(`My Notes/${path}`, text);
  else cpSync(packageFile('build/sample-notes'), here('My Notes'), { recursive: true });
  const configure = (settings: object) =>
    write('Lull Data/settings.json', JSON.stringify({ notes: [there('My Notes')], ...settings }));
  configure({});

  let started = 0;
  function node(...args: string[]) {
    // Node for Windows cannot write to a Unix pipe.
    const logs = ['out', 'err'].map((ending) => here(`${started}.${ending}`));
    started += 1;
    const descriptors = logs.map((log) => openSync(log, 'w'));
    const env = { ...WINE_ENV, LULL_HOME: there('Lull Data'), USERPROFILE: there('').slice(0, -1) };
    const child = spawn('wine', [NODE_EXE, ...args], { cwd: root, env, stdio: ['ignore', ...descriptors] });
    descriptors.forEach((descriptor) => closeSync(descriptor));
    const [stdout, stderr] = logs.map((log) => () => readFileSync(log, 'utf8'));
    const exited = once(child, 'exit').then(([code]) => {
      running.delete(kill);
      return { code, stdout: stdout(), stderr: stderr() };
    });
    const kill = () => (child.kill('SIGKILL'), exited);
    running.add(kill);
    return { stdout, exited, kill };
  }

  const start = (...args: (string | number)[]) => node(onDriveZ(LULL), ...args.map(String));
  const run = (...args: (string | number)[]) => start(...args).exited;
  return {
    here,
    there,
    write,
    configure,
    start,
    run,
    async json(...args: (string | number)[]) {
      const { code, stdout, stderr } = await run(...args, '--json');
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    /** Another Windows program, which runs `script` and then stays. It may use `fs` and `Database`. */
    async program(script: string) {
      const sqlite = JSON.stringify(onDriveZ(packageFile('node_modules/better-sqlite3')));
      const other = node(
        '-e',
        `const Database = require(${sqlite}); ${script}; console.log('ready'); setInterval(() => {}, 1000)`,
      );
      await until('the other program', () => other.stdout().includes('ready'));
      return other;
    },
  };
}

/** A script that opens a file and shares it with nobody, as some editors and virus scanners do. */
export const holding = (file: string) =>
  `const held = fs.openSync(${JSON.stringify(file)}, fs.constants.O_RDWR | 0x10000000)`;
