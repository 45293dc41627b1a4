import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { scriptedServer, sendJson } from '../model/support/scripted-server.ts';
import { commandLine } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Everything of this user's has the mark in it: name, home, folders, titles, text, model and key. */
const MARK = /quokka/i;

function markedUser() {
  const user = join(
    scratchFolder({
      'Quokka User/Quokka notes/Quokka title.md':
        'I am furious that the quokka ate the bread, and I could scream. See [[Other quokka]].',
      'Quokka User/Quokka notes/Other quokka.md': 'A quokka sleeps by day and feeds on leaves at night.',
    }),
    'Quokka User',
  );
  const lull = commandLine(join(user, 'Quokka data'));
  mkdirSync(lull.home);
  Object.assign(lull.env, {
    HOME: user,
    USERPROFILE: user,
    USER: 'quokka',
    USERNAME: 'quokka',
    XDG_CURRENT_DESKTOP: 'quokka:GNOME',
    LULL_MODEL_KEY: 'quokka-key',
  });
  const notes = join(user, 'Quokka notes');
  const settingsFile = join(lull.home, 'settings.json');
  const set = (settings: object) =>
    writeFileSync(settingsFile, JSON.stringify({ notes: [notes], ...settings }));
  set({});

  /** Runs a command whose own complaint has the mark. */
  const fail = async (...args: string[]) => {
    const { code, stdout, stderr } = await lull.run(...args);
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(MARK)]);
  };
  const report = async () => {
    const { code, stdout, stderr } = await lull.run('doctor', '--report');
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).not.toMatch(MARK);
    expect(stdout.split(/[\s,;]+/)).not.toContain(hostname());
    return stdout;
  };
  /** Runs this code in the command and in its workers, before anything else. */
  const preload = (code: string) => {
    writeFileSync(join(user, 'preload.mjs'), code);
    lull.env.NODE_OPTIONS = `--import ${pathToFileURL(join(user, 'preload.mjs')).href}`;
  };
  return { lull, user, notes, settingsFile, set, fail, report, preload };
}

describe('lull doctor --report', () => {
  it('gives versions, the system, idle sources, the login item, the runtime and the folders', async () => {
    const { lull, set, report } = markedUser();
    set({ dailyCap: 3, exclude: ['quokka secrets/**'], excludeTags: ['quokka'] });
    await lull.json('dream');
    const text = await report();
    for (const part of [
      `Node ${process.versions.node}`,
      /cores, \d+ GB/,
      /desktop-idle: (answers|fails)/,
      'Only the app can tell',
      /node-llama-cpp loads; back end: \w+/,
      'dailyCap 3',
      '1. markdown, 2 notes, 1 links',
      'matches no note',
      'dream done',
    ]) {
      expect(text).toMatch(part);
    }
  });

  it('tells of failures with a folder and with both kinds of model, and names nothing', async () => {
    const { lull, user, notes, set, fail, report } = markedUser();
    const server = await scriptedServer(({ body }, response) => sendJson(response, body, 401));
    set({ model: { ...server.model, name: 'quokka-7b' } });
    expect((await lull.run('sleep', '--today')).code).toBe(1);
    set({ model: { file: join(notes, 'Quokka title.md') } });
    await fail('sleep', '--today');
    renameSync(notes, join(user, 'moved'));
    await fail('dream');

    const text = await report();
    expect(text).toContain('failed: The model server … answered 401');
    expect(text).toContain('failed: The model file … could not be loaded');
    expect(text).toContain('dream failed: Cannot find');
    expect(text).not.toContain(String(server.port));
  });

  it('gives the code and the place of an error that nobody foresaw', async () => {
    const { lull, fail, report } = markedUser();
    await lull.json('dream');
    rmSync(join(lull.home, 'journal.sqlite'));
    const prompts = join(lull.home, 'prompts');
    symlinkSync(prompts, prompts, 'junction');
    await fail('model', 'prompt', 'narrative');
    expect(readFileSync(join(lull.home, 'logs/lull.log'), 'utf8')).toMatch(MARK);
    expect(await report()).toMatch(
      /Lull restored the backup[^]*Recent errors\n.*E[A-Z]+, at \w+ \([\w-]+\.js:\d+\)/,
    );
  });

  it('is still given with malformed settings, and without a data folder', async () => {
    const { lull, settingsFile, fail, report } = markedUser();
    writeFileSync(settingsFile, '{ "notes": quokka }');
    await fail('dream');
    expect(await report()).toMatch(/Settings\n.*is not valid JSON[^]*Last runs\n {2}None/);

    rmSync(lull.home, { recursive: true });
    writeFileSync(lull.home, 'a file in its place');
    await fail('dream');
    expect(await report()).toMatch(/Idle sources\n.*powerMonitor[^]*cannot write to its data folder/);
  });

  it.each([
    [
      'throw Object.assign(new Error(import.meta.url), { code: "ERR_DLOPEN_FAILED" })',
      'does not load: The built-in runtime does not start … ERR_DLOPEN_FAILED',
    ],
    ['process.kill(process.pid, "SIGKILL")', 'The worker process crashed'],
  ])('outlives a runtime that does this: %s', async (fault, words) => {
    const { preload, report } = markedUser();
    preload(`import { registerHooks } from 'node:module';
      registerHooks({ resolve(name, context, next) {
        if (name.endsWith('/llama/dist/index.js')) ${fault};
        return next(name, context);
      } });`);
    expect(await report()).toMatch(new RegExp(`Model runtime\n.*${words}`));
  });
});
