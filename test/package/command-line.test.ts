import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { builtIn, installSentenceModel } from '../model/support/real-models.ts';
import { lacks } from '../support/needs.ts';
import { longNotes, sampleNotes, scratchFolder } from '../support/scratch.ts';

/** As in a user's shell: with this Node, but without the checkout's tools or what `npm test` has set. */
const PATH = [
  dirname(process.execPath),
  ...process.env.PATH!.split(delimiter).filter((path) => !path.startsWith(PROJECT)),
];
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package|lifecycle|config_(local|global_prefix|prefix))/.test(name),
    ),
  ),
  PATH: PATH.join(delimiter),
};
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, stdio: 'pipe', encoding: 'utf8' });

const INSTALL = ['install', '--prefer-offline', '--no-audit'];

function expectToDream(lull: string) {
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
function oldNode(): [string, ...string[]] {
  const real = PATH.map((folder) => join(folder, 'node'))
    .filter((node) => existsSync(node))
    .find((node) => /^v(1\d|2[01])\./.test(execFileSync(node, ['--version'], { encoding: 'utf8' })));
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';
  return real ? [real] : [process.execPath, '--import', pretend];
}

// Unlike all others, these tests reach beyond the machine: npm asks its registry for Lull's dependencies.
describe.skipIf(lacks('packaging'))('the command line, installed outside the checkout', () => {
  let root: string;
  beforeAll(() => void (root = mkdtempSync(join(tmpdir(), 'lull-installed-'))));
  afterAll(() => rmSync(root, { recursive: true, force: true }));

  describe('from npm pack', () => {
    const lull = () => join(root, 'global/bin/lull');
    beforeAll(() => {
      run(PROJECT, 'npm', 'pack', '--pack-destination', root);
      run(root, 'npm', ...INSTALL, '--global', '--prefix', 'global', ...globSync(join(root, 'lull-*.tgz')));
    });

    it('dreams', () => expectToDream(lull()));

    it('parses a large folder, which takes threads', () => {
      const args = ['graph', '--notes', scratchFolder(longNotes())];
      expect(
        execFileSync(lull(), args, { env: { ...env, LULL_HOME: scratchFolder() }, encoding: 'utf8' }),
      ).toContain('70 notes, 69 links');
    });

    it('takes less than 200 MB', () => {
      expect(parseInt(run(root, 'du', '--summarize', '--block-size=1000000', 'global'))).toBeLessThan(200);
    });

    it.skipIf(lacks('models'))('runs the built-in model', () => {
      const home = scratchFolder({ 'settings.json': JSON.stringify({ model: builtIn() }) });
      const { status, stderr } = spawnSync(lull(), ['model', 'check'], {
        env: { ...env, LULL_HOME: home },
        encoding: 'utf8',
      });
      expect(status, stderr).toBe(0);
    });

    it.skipIf(lacks('sentenceModel'))('runs the sentence model', () => {
      const home = scratchFolder();
      installSentenceModel(home);
      const { status, stderr } = spawnSync(lull(), ['model', 'check', '--small'], {
        env: { ...env, LULL_HOME: home },
        encoding: 'utf8',
      });
      expect(status, stderr).toBe(0);
    });

    it('has the prompts for a model', () => {
      const prompts = (folder: string) => globSync('**/*.md', { cwd: folder }).sort();
      expect(prompts(join(root, 'global/lib/node_modules/lull/out/prompts'))).toEqual(
        prompts(join(PROJECT, 'app/sleep/prompts')),
      );
    });

    it('says so on too old a Node', () => {
      const [node, ...args] = oldNode();
      const { status, stderr } = spawnSync(node, [...args, lull(), 'doctor'], {
        env: { ...env, LULL_HOME: scratchFolder() },
        encoding: 'utf8',
      });
      expect(stderr).toMatch(/^lull: Node 22\.14 or newer is needed.*\n$/);
      expect(status).toBe(1);
    });
  });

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
