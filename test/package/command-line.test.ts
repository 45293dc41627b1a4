import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { lacks } from '../support/needs.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

/** As in a user's shell: with this Node, but without the checkout's tools or what `npm test` has set. */
const PATH = [
  dirname(process.execPath),
  ...process.env.PATH!.split(delimiter).filter((path) => !path.startsWith(PROJECT)),
];
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  ),
  PATH: PATH.join(delimiter),
  NODE_LLAMA_CPP_SKIP_DOWNLOAD: 'true',
};
const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, stdio: 'pipe' });

/** The optional packages are most of a gigabyte of model runtimes, which dreaming does not need. */
const INSTALL = ['install', '--omit=optional', '--prefer-offline', '--no-audit'];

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
      expect(stderr).toMatch(/^lull: Node 22\.12 or newer is needed.*\n$/);
      expect(status).toBe(1);
    });
  });

  it('from a git URL, dreams', { timeout: 400_000 }, () => {
    // A repository of the files as they are now, committed or not.
    const repository = join(root, 'repository');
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

    const project = join(root, 'project');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    run(project, 'npm', ...INSTALL, `git+${pathToFileURL(repository).href}`);
    expectToDream(join(project, 'node_modules/.bin/lull'));
  });
});
