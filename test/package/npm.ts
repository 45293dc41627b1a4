// Unlike all others, the tests that use this reach beyond the machine: npm asks its registry for Lull's dependencies.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, globSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

/** As in a user's shell: with this Node, but without the checkout's tools or what `npm test` has set. */
const PATH = [
  dirname(process.execPath),
  ...process.env.PATH!.split(delimiter).filter((path) => !path.startsWith(PROJECT)),
];
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local|global_prefix|prefix))/.test(name),
    ),
  ),
  PATH: PATH.join(delimiter),
};
export const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, stdio: 'pipe', encoding: 'utf8' });

export const INSTALL = ['install', '--prefer-offline', '--no-audit'];

export function expectToDream(lull: string) {
  const home = scratchFolder();
  const args = ['dream', '--notes', sampleNotes(), '--seed', '1', '--json'];
  const { status, stdout, stderr } = spawnSync(lull, args, {
    cwd: home,
    env: { ...env, LULL_HOME: home },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).resonances.length).toBeGreaterThan(0);
  expect(globSync(join(home, 'dreams/*.md'))).toHaveLength(1);
}

/** The system's own Node where that is too old, and otherwise this one under an old number. */
export function oldNode(): [string, ...string[]] {
  const real = PATH.map((folder) => join(folder, 'node'))
    .filter((node) => existsSync(node))
    .find((node) => /^v(1\d|2[01])\./.test(execFileSync(node, ['--version'], { encoding: 'utf8' })));
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';
  return real ? [real] : [process.execPath, '--import', pretend];
}
