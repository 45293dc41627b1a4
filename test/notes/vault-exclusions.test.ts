import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LullError } from '../../app/contract/errors.ts';
import { blank, folderWith, pathsIn, read } from './support.ts';

const onPosix = process.platform !== 'win32';
const APP = '.obsidian/app.json';
const CONFIG = 'logseq/config.edn';
const EXCLUDED = 'excluded: excluded in the vault’s own settings';
const excluding = (...userIgnoreFilters: string[]) => JSON.stringify({ userIgnoreFilters });

describe('a vault’s exclusions', () => {
  it('apply from a folder above it, each list to its own vault', async () => {
    const { paths, skipped } = await read({
      [`Home/${APP}`]: excluding('Diary/', '/^draft/'),
      [`Jobs/2026/Work/${APP}`]: excluding('HR/'),
      [`Graph/${CONFIG}`]: '{:hidden ["/pages/old"]}',
      ...blank('Diary/a.md', 'Home/Diary/a.md', 'Home/HR/a.md', 'Home/draft.md', 'Graph/pages/old/a.md'),
      ...blank('Jobs/2026/Work/Diary/a.md', 'Jobs/2026/Work/HR/a.md', 'Graph/pages/a.md'),
    });
    expect(paths).toEqual(['Diary/a.md', 'Graph/pages/a.md', 'Home/HR/a.md', 'Jobs/2026/Work/Diary/a.md']);
    expect(skipped['Home/Diary/a.md']).toBe(EXCLUDED);
  });

  it('add up in a vault within a vault, whichever is chosen', async () => {
    const { at, root } = folderWith({
      [APP]: excluding('Inner/Outer/'),
      [`Inner/${APP}`]: excluding('Own/'),
      ...blank('Inner/a.md', 'Inner/Outer/a.md', 'Inner/Own/a.md'),
    });
    expect(await pathsIn(root)).toEqual(['Inner/a.md']);
    expect(await pathsIn(at('Inner'))).toEqual(['a.md']);
  });

  it('take all of a chosen subfolder, unless that is a vault of its own', async () => {
    const { at } = folderWith({
      [APP]: excluding('Inner/', 'Diary/'),
      [`Inner/${APP}`]: '{}',
      ...blank('Inner/a.md', 'Diary/a.md'),
    });
    expect([await pathsIn(at('Inner')), await pathsIn(at('Diary'))]).toEqual([['a.md'], []]);
  });

  it.runIf(onPosix).each([
    ['Vault', ['link/Life/a.md']],
    ['', ['link/Vault/Life/a.md']],
    ['Vault/Life', ['link/a.md']],
    ['Vault/Life/Diary', []],
  ])('apply behind a link to "%s"', async (target, expected) => {
    const outside = folderWith({
      [`Vault/${APP}`]: excluding('Life/Diary/'),
      ...blank('Vault/Life/a.md', 'Vault/Life/Diary/b.md'),
    });
    const folder = folderWith({});
    symlinkSync(outside.at(target), folder.at('link'));
    expect((await folder.read()).paths).toEqual(expected);
  });

  it.runIf(onPosix)('apply to a linked file, by the link’s name and by its own', async () => {
    const outside = folderWith({ [APP]: excluding('b.md'), ...blank('a.md', 'b.md', 'c.md') });
    const folder = folderWith({ [APP]: excluding('my-c') });
    for (const name of ['a.md', 'b.md', 'c.md']) symlinkSync(outside.at(name), folder.at(`my-${name}`));
    expect((await folder.read()).paths).toEqual(['my-a.md']);
  });

  it.each([
    [APP, `\ufeff${excluding('Old/')}\r\n`],
    [CONFIG, '{:hidden ["Old"] :hidden []}'],
    [CONFIG, '{:hidden #{"Old"} :journals-directory 7}'],
    [CONFIG, '{:size 1; a "comment\n:query (re-find #"\\d;" x) :hidden ["Old"]}'],
  ])('are read from %s as %j', async (file, text) => {
    expect((await read({ [file]: text, ...blank('a.md', 'Old/b.md') })).paths).toEqual(['a.md']);
  });
});

describe('a list that cannot be read', () => {
  const merge = (ours: string, theirs: string) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;

  it.each([
    [APP, merge(excluding('Old/'), excluding('New/')), 'unfinished merge'],
    [APP, '{"userIgnoreFil', 'not valid JSON'],
    [APP, '{"userIgnoreFilters":"Old/"}', 'not a list of paths'],
    [APP, '{"userIgnoreFilters":[7]}', 'not a list of paths'],
    [APP, Buffer.from(excluding('Privé/'), 'latin1'), 'UTF-8'],
    [APP, Buffer.from(`\ufeff${excluding('Old/')}`, 'utf16le'), 'UTF-8'],
    [CONFIG, `{:a 1\n${merge(':hidden ["Old"]', ':hidden ["New"]')}}`, 'unfinished merge'],
    [CONFIG, '{:hidden ["Old"', 'valid EDN'],
    [CONFIG, '{:a 1} {:hidden ["Old"]}', 'valid EDN'],
    [CONFIG, '{:a :hidden ["Old"]}', 'out of place'],
    [CONFIG, '{:hidden "Old"}', 'not a list of paths'],
  ])('stops the folder, though it was read before: %s, case %#', async (file, content, cause) => {
    for (const vault of ['', 'Vault/']) {
      const folder = folderWith({ [vault + file]: '{}', ...blank(`${vault}a.md`) });
      await folder.read();
      folder.write(vault + file, content);
      const error = await folder.read().catch((thrown) => thrown);
      expect(error).toBeInstanceOf(LullError);
      expect(error.message).toContain(folder.at(vault + file));
      expect(error.message).toContain(cause);
    }
  });

  it.each(['.obsidian/.app.json.icloud', 'logseq/.config.edn.icloud'])('stops it as %s', async (stub) => {
    await expect(read({ [stub]: '', ...blank('a.md') })).rejects.toThrow('in the cloud');
  });

  it.runIf(process.platform === 'linux')('stops it with a size and no blocks', async () => {
    const folder = folderWith({ [APP]: '', ...blank('a.md') });
    truncateSync(folder.at(APP), 4096);
    await expect(folder.read()).rejects.toThrow('in the cloud');
  });

  it.runIf(onPosix)('stops it when the settings are linked from a drive that is gone', async () => {
    const folder = folderWith(blank('a.md'));
    symlinkSync(folder.at('.gone'), folder.at('.obsidian'));
    await expect(folder.read()).rejects.toThrow('a link to something that is not there');
  });

  it.runIf(onPosix)('is not a broken link called logseq that lies beside the folder', async () => {
    const { at } = folderWith(blank('Notes/a.md'));
    symlinkSync(at('gone'), at('logseq'));
    expect(await pathsIn(at('Notes'))).toEqual(['a.md']);
  });

  it.runIf(onPosix).each([APP, '.obsidian', CONFIG, 'logseq'])(
    'stops it while %s is denied',
    async (path) => {
      const folder = folderWith({ [APP]: '{}', [CONFIG]: '{}', ...blank('a.md') });
      // The first read loads SQLite, from a place that only this user may reach.
      await folder.read({ inMemory: true });
      chmodSync(folder.root, 0o777);
      chmodSync(folder.at(path), 0);
      // Nothing is denied to root.
      const user = process.geteuid?.() ?? 0;
      process.seteuid?.(user || 65534);
      const error = await folder.read({ inMemory: true }).catch((thrown) => thrown);
      process.seteuid?.(user);
      chmodSync(folder.at(path), 0o700);
      expect(error.message).toContain('excludes: permission denied');
    },
  );

  it.each([
    [APP, ''],
    [APP, '\ufeff\n'],
    [APP, '{"userIgnoreFilters":null}'],
    [CONFIG, ';; :hidden ["a.md"]\n'],
    [CONFIG, '{:hidden nil}'],
    ['.obsidian/templates.json', merge('{}', '{}')],
    ['dendron.yml', 'vaults: ['],
  ])('is not what %s holds as %j', async (file, text) => {
    expect((await read({ [file]: text, ...blank('a.md') })).paths).toEqual(['a.md']);
  });
});
