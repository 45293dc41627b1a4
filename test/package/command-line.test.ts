import { execFileSync, spawnSync } from 'node:child_process';
import { globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PROJECT } from '../desktop/support/app.ts';
import { builtIn, installSentenceModel } from '../model/support/real-models.ts';
import { lacks } from '../support/needs.ts';
import { longNotes, scratchFolder } from '../support/scratch.ts';
import { env, expectToDream, INSTALL, oldNode, run } from './npm.ts';

describe.skipIf(lacks('packaging'))('the command line, installed from npm pack', () => {
  let root: string;
  beforeAll(() => void (root = mkdtempSync(join(tmpdir(), 'lull-installed-'))));
  afterAll(() => rmSync(root, { recursive: true, force: true }));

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
