import { describe, expect, it } from 'vitest';
import { blank, DENDRON, FOAM, folderWith, LOGSEQ, OBSIDIAN, pathsIn, read, type Files } from './support.ts';

const GIT = { '.git/HEAD': 'ref: refs/heads/main\n' };
const PROJECT = { ...GIT, 'package.json': '{}' };
const HOME = { '.bashrc': '' };

const within = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

describe('what git ignores', () => {
  it('is left out, and a folder is named once', async () => {
    const { paths, skipped } = await read({
      ...GIT,
      '.gitignore': Buffer.from('# Privé\r\ndist/\r\n*.local.md\r\n!shared.local.md\r\n', 'latin1'),
      '.git/info/exclude': '/scratch.md\n',
      ...blank('a.md', 'a.local.md', 'shared.local.md', 'scratch.md', 'docs/scratch.md', 'dist/x/y/a.md'),
    });
    expect(paths).toEqual(['a.md', 'docs/scratch.md', 'shared.local.md']);
    expect(skipped).toEqual({
      '.git': 'ignored: hidden',
      'a.local.md': 'ignored: ignored by git',
      dist: 'ignored: ignored by git',
      'scratch.md': 'ignored: ignored by git',
    });
  });

  it('goes by the deepest rule, each within its own folder', async () => {
    const { paths } = await read({
      ...GIT,
      '.gitignore': 'build/\n',
      '[docs]/.gitignore': '!build/\n/top.md\nany.md\n',
      ...blank('any.md', 'build/a.md'),
      ...within('[docs]', blank('build/a.md', 'top.md', 'x/top.md', 'x/any.md')),
    });
    expect(paths).toEqual(['[docs]/build/a.md', '[docs]/x/top.md', 'any.md']);
  });

  it('starts afresh in each repository, and finds the rules of a linked worktree', async () => {
    const { paths } = await read({
      ...within('one', { ...GIT, '.gitignore': 'a.md', '.git/info/exclude': 'b.md', ...blank('a.md') }),
      ...within('one/inner', { ...GIT, ...blank('a.md') }),
      'one/.git/worktrees/two/commondir': '../..\n',
      ...within('two', { '.git': 'gitdir: ../one/.git/worktrees/two\n', ...blank('a.md', 'b.md') }),
    });
    expect(paths).toEqual(['one/inner/a.md', 'two/a.md']);
  });

  it('needs a repository or a manifest', async () => {
    const files = { '.gitignore': 'a.md', ...blank('a.md') };
    expect((await read(files)).paths).toEqual(['a.md']);
    expect((await read({ ...files, 'go.mod': '' })).paths).toEqual([]);
  });

  it('is left out of a chosen subfolder', async () => {
    const { at } = folderWith({ ...GIT, '.gitignore': '/docs/api/', ...blank('docs/a.md', 'docs/api/b.md') });
    expect(await pathsIn(at('docs'))).toEqual(['a.md']);
  });

  it.each([
    ['.gitignore', 'me/'],
    ['.gitignore', 'me/notes/*'],
    ['.gitignore', '*'],
    ['me/notes/.gitignore', '*'],
  ])('is read when it is chosen, with %s holding %s', async (file, rule) => {
    const { at } = folderWith({ ...GIT, [file]: rule, ...blank('me/notes/a.md', 'me/notes/x/b.md') });
    expect(await pathsIn(at('me/notes'))).toEqual(['a.md', 'x/b.md']);
  });

  it('is not waited for while it is in the cloud', async () => {
    const { skipped } = await read({ ...GIT, '.gitignore': 'b.md', '.b.md.icloud': '', ...blank('a.md') });
    expect(skipped['b.md']).toBe('ignored: ignored by git');
  });

  it('leaves the index when it was read before, even if nothing else is left', async () => {
    const folder = folderWith({ ...GIT, ...blank('dist/a.md') });
    expect((await folder.read()).paths).toEqual(['dist/a.md']);
    folder.write('.gitignore', 'dist');
    expect((await folder.read()).paths).toEqual([]);
  });
});

describe('packages, environments and caches', () => {
  it.each([
    ['lib/site-packages', {}, 'x/README.md', 'installed packages'],
    ['env', { 'env/pyvenv.cfg': '' }, 'share/a.md', 'a virtual environment'],
    ['miniconda3', { 'miniconda3/conda-meta/history': '' }, 'a.md', 'a virtual environment'],
    ['target', { 'target/CACHEDIR.TAG': '' }, 'doc/a.md', 'a cache'],
    ['vendor', GIT, 'x/README.md', 'installed packages'],
    ['ios/Pods', PROJECT, 'x/README.md', 'installed packages'],
    ['tmp/cache', PROJECT, 'page.md', 'a cache'],
    ['Library/Caches', HOME, 'page.md', 'a cache'],
    ['go/pkg', HOME, 'mod/x/README.md', 'installed packages'],
  ])('leaves out %s', async (folder, signs, note, reason) => {
    const { paths, skipped } = await read({ ...signs, ...blank('a.md', `${folder}/${note}`) });
    expect([paths, skipped[folder]]).toEqual([['a.md'], `ignored: ${reason}`]);
  });

  it.each([
    ['vendor/acme/terms.md', {}],
    ['Cache/Eviction.md', {}],
    ['Vendor/Acme/Terms.md', GIT],
    ['cache/eviction.md', GIT],
    ['docs/Vendor/Acme.md', PROJECT],
    ['Notes/vendor/acme.md', { ...HOME, 'package.json': '{}' }],
  ])('reads a person’s %s', async (path, signs) => {
    expect((await read({ ...signs, ...blank(path) })).paths).toEqual([path]);
  });
});

describe.each([
  ['an Obsidian vault', OBSIDIAN],
  ['a Logseq graph', LOGSEQ],
  ['a Dendron workspace', DENDRON],
  ['a Foam workspace', FOAM],
  ['OpenClaw’s memory', blank('MEMORY.md', 'memory/2026-01-02.md')],
  ['Claude Code’s memory', { 'MEMORY.md': '', 'tea.md': '---\nname: Tea\ntype: user\n---\n' }],
  ['basic-memory', { 'tea.md': '---\npermalink: tea\ntype: note\n---\n- relates_to [[Milk]]' }],
])('all of %s is read', (_, signs) => {
  const NOTES = ['private/a.md', 'vendor/x/b.md'];
  const vault = { ...signs, '.gitignore': 'private/', ...blank(...NOTES) };

  it('when it is a repository', async () => {
    expect((await read({ ...PROJECT, ...vault })).paths).toEqual(expect.arrayContaining(NOTES));
  });

  it.each(['notes', 'me', 'me/notes'])('when it lies in one, at %s', async (place) => {
    const others = blank('README.md', 'dist/a.md', ...(place === 'me/notes' ? ['me/a.md', 'me/x/a.md'] : []));
    const { paths } = await read({
      ...PROJECT,
      '.gitignore': 'me/\ndist/',
      ...others,
      ...within(place, vault),
    });
    expect(paths).toEqual(expect.arrayContaining(NOTES.map((path) => `${place}/${path}`)));
    expect(paths.filter((path) => !path.startsWith(`${place}/`))).toEqual(['README.md']);
  });
});
