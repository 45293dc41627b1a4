import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { env, expectToDream, INSTALL, oldNode, run } from './npm.ts';

describe.skipIf(lacks('packaging'))('the command line, installed from a clone', () => {
  /** A repository of the files as they are now, committed or not. */
  function clone() {
    const repository = scratchFolder();
    const untracked = new Set(['.git', 'node_modules', 'out', 'dist']);
    cpSync(PROJECT, repository, {
      recursive: true,
      filter: (path) => !untracked.has(relative(PROJECT, path)),
    });
    const git = (...args: string[]) =>
      run(
        repository,
        'git',
        '-c',
        'user.name=test',
        '-c',
        'user.email=',
        '-c',
        'commit.gpgsign=false',
        ...args,
      );
    git('init');
    git('add', '.');
    git('commit', '--message', 'Lull');
    return repository;
  }

  it('from a git URL, dreams', { timeout: 400_000 }, () => {
    const root = scratchFolder();
    run(root, 'npm', ...INSTALL, '--global', '--prefix', 'from-git', `git+${pathToFileURL(clone()).href}`);
    expectToDream(join(root, 'from-git/bin/lull'));
  });

  it('in a checkout, installs and tests with npm 10 and no build tools', { timeout: 400_000 }, () => {
    const tools = scratchFolder();
    run(tools, 'npm', ...INSTALL, '--prefix', '.', 'npm@10.8.2');
    // All that is on the PATH: no Python, make or compiler.
    const bin = join(tools, 'bin');
    mkdirSync(bin);
    symlinkSync(join(tools, 'node_modules/npm/bin/npm-cli.js'), join(bin, 'npm'));
    symlinkSync(oldNode()[0], join(bin, 'node'));
    symlinkSync('/bin/sh', join(bin, 'sh'));
    const cwd = clone();
    const npm = (...args: string[]) =>
      execFileSync('npm', args, {
        cwd,
        env: { ...env, PATH: bin, CI: undefined },
        stdio: 'pipe',
        encoding: 'utf8',
      });

    npm(...INSTALL);
    expect(readdirSync(join(cwd, 'node_modules/@node-llama-cpp')).join()).not.toContain('cuda');
    // npm has rewritten the lockfile, which must serve the next install too.
    expect(readFileSync(join(cwd, 'package-lock.json'), 'utf8')).toContain('"gypfile": false');
    expect(npm('test', '--', 'test/cli/commands.test.ts')).toContain('passed');
  });
});
