import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { matchesGlobsIn } from '../../app/notes/exclusion.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';
import { blank, folderWith, LOGSEQ, read } from './support.ts';

const isExcluded = async (text: string, options = {}, others = {}) =>
  (await read({ ...others, 'note.md': text }, options)).skipped['note.md']?.startsWith('excluded') ?? false;

describe('lull: false', () => {
  it.each([
    ...[
      'lull: false',
      'Lull: False',
      'lull: "false"',
      'lull: no',
      'lull: off',
      'lull:false',
      'a: b\nlull : false # mine',
    ],
    ...[
      'lull:\n  - false',
      'metadata:\n  lull: false',
      '{lull: false}',
      'lull:: false',
      'lull: flase',
      'lull:\n  read: false',
    ],
    ...['lull: true\nday: {{date}} {', 'lull: true\nlull: true'],
  ])('excludes a note whose frontmatter is %j', async (yaml) => {
    expect(await isExcluded(`---\n${yaml}\n---\nText.`)).toBe(true);
  });

  it.each([
    '\ufeff---\r\nlull: false\r\n---\r\n',
    '\n---\nlull: false\n---',
    '---\nlull: false\nNever closed.',
    '# Title\n---\nlull: false\n---',
    '+++\nlull = false\n+++',
    'lull:: false\n\n- block',
    '- first\n- second\n  Lull:: "false"',
    'Text.\n%% lull: false %%',
  ])('excludes %j', async (text) => {
    expect(await isExcluded(text)).toBe(true);
  });

  it.each([
    '---\nlull: true\n---',
    '---\ntitle: "A lull: false calm"\n---',
    '---\nday: {{date}} {\n---',
    'After a lull: false starts.',
    'Write `lull: false`.\n\n```yaml\nlull: false\n```',
  ])('does not exclude %j', async (text) => {
    expect(await isExcluded(text)).toBe(false);
  });
});

describe('an excluded tag', () => {
  it.each([
    ...[
      '#private',
      'So (#Private).',
      '#PRIVATE/health',
      '## Day #private',
      '_#private_',
      '==#private==',
      '%% #private %%',
    ],
    ...[
      '---\ntags: [a, Private]\n---',
      '---\ntags: a private\n---',
      '---\nTag: "#private/x"\n---',
      '---\ntags: #private\n---',
    ],
    ...[
      '---\ntags:\n  - #private\n---',
      '---\ntags: [#a, #private]\n---',
      '---\ntags:\n  - private\nday: {{date}} {\n---',
    ],
    ...['tags:: a, [[private]]', '# Day\n\nTags: work, private', '| a |\n|---|\n| #private |'],
  ])('excludes %j', async (text) => {
    expect(await isExcluded(text, { tags: ['#Private'] })).toBe(true);
  });

  it('may have spaces in Logseq', async () => {
    for (const text of ['- #[[My Health]]', 'tags:: my health']) {
      expect(await isExcluded(text, { tags: ['my health'] }, LOGSEQ)).toBe(true);
    }
  });

  it.each(['#privateer', '#not/private', '`#private`', 'https://a.example/#private', 'private'])(
    'spares %j',
    async (text) => {
      expect(await isExcluded(text, { tags: ['private'] })).toBe(false);
    },
  );
});

describe('a glob', () => {
  const matchesGlobs = (globs: string[]) => matchesGlobsIn('/home/me/Notes', globs, new Map());

  it.each([
    'Private',
    'private/',
    'Private/**',
    'Private/*',
    '/Private',
    './Private',
    'Private\\',
    '**/Private/**',
    'Priv*',
    '*.md',
    'a',
    'a.md',
    '{Private,Work}',
  ])('%s matches Private/.deep/a.md', (glob) =>
    expect(matchesGlobs([glob])('Private/.deep/a.md')).toBe(true),
  );

  it.each([
    ['Diary (old)', 'Diary (old)/a.md', true],
    ['[Archive]', 'x/[Archive]/a.md', true],
    ['\\[Archive\\]', '[Archive]/a.md', true],
    ['!Inbox', '!Inbox/a.md', true],
    ['!Inbox', 'a.md', false],
    ['Caf\u00e9', 'Cafe\u0301/a.md', true],
    ['Private', 'Privateer/a.md', false],
    ['/Private', 'x/Private/a.md', false],
    ['/home', 'a.md', false],
    ['/home/**', 'a.md', false],
    ['/home/me', 'a.md', true],
    ['/home/me/Notes/*/b.md', 'x/b.md', true],
    ['/home/me/Notes old', 'a.md', false],
  ])('%s against %s is %s', (glob, path, matches) => expect(matchesGlobs([glob])(path)).toBe(matches));

  it('may be a folder’s whole path', async () => {
    const folder = folderWith(blank('a.md', 'Private/b.md'));
    expect((await folder.read({ globs: [folder.at('Private')] })).paths).toEqual(['a.md']);
  });

  it.runIf(process.platform !== 'win32')('may be a whole path by way of any symbolic link', async () => {
    const folder = folderWith(blank('a.md', 'Private/b.md'));
    const outside = scratchFolder(blank('Shared/Work/c.md', 'Shared/d.md', 'e.md'));
    symlinkSync(folder.root, join(outside, 'Shortcut'));
    symlinkSync(join(outside, 'Shared'), folder.at('Linked'));
    symlinkSync(join(outside, 'e.md'), folder.at('f.md'));
    const globs = ['Shortcut/Private/*', 'Shared/Work', 'e.md'].map((path) => join(outside, path));
    expect((await folder.read({ globs })).paths).toEqual(['Linked/d.md', 'a.md']);
  });
});

describe('an excluded note', () => {
  const SECRET =
    '---\naliases: [Quillwort]\ntags: [private, bladderwort]\n---\n# Sundew\n\nButterwort [[open]] [[Liverwort]]';
  const WAYS = [
    { globs: ['Hidden'] },
    { tags: ['private'] },
    { never: ['Hidden'] },
    { never: ['Hidden/diary.md'] },
  ];

  it.each(WAYS)('takes with it every passage that points at it, by %j', async (way) => {
    const pointers = [
      '[[diary]] and [[open]]',
      '[[Quillwort]]',
      '[it](diary.md)',
      '[[Moved/diary]]',
      '[[Sundew]]',
    ];
    const text = [...pointers, 'Harmless.'].join('\n\n');
    const files = {
      'Hidden/diary.md': SECRET,
      'Hidden.md/x.txt': '',
      'a.md': text,
      'open.md': '',
      'z/deep/diary.md': '',
    };
    const { links, passages } = await read(files, way);
    expect(links).toEqual(['a.md > open.md']);
    expect(passages('a.md').map((each) => each.text)).toEqual(['Harmless.']);
  });

  it.each(WAYS)('leaves no word in the index, by %j, and returns when that is lifted', async (way) => {
    const folder = folderWith({ 'Hidden/diary.md': SECRET, 'open.md': '' });
    const indexed = () =>
      Object.values(contentsOf(folder.indexFolder))
        .join()
        .match(/\w+wort|sundew/gi);
    await folder.read();
    expect(indexed()).not.toBeNull();
    await folder.read(way);
    expect(indexed()).toBeNull();
    expect((await folder.read()).links).toEqual(['Hidden/diary.md > open.md']);
  });

  it('is excluded even while it is unavailable', async () => {
    const folder = folderWith({ 'diary.md': SECRET, 'open.md': '' });
    await folder.read();
    folder.move('diary.md', '.diary.md.icloud');
    expect((await folder.read({ tags: ['private'] })).paths).toEqual(['open.md']);
    expect((await folder.read()).paths).toEqual(['open.md']);
  });

  it.each([
    '- [[diary]]\n  - hidden\n    - hidden\n\n    hidden\n- stays',
    '- stays\n\t- about [[diary]]\n\t\t- hidden\n\t- stays\n- stays',
    '1. [[diary]]\n   * hidden\n2. stays',
    '- [[diary]]\n          - hidden\n- stays',
    '- hidden\n  with:: [[diary]]\n  - hidden\n- stays',
    'related:: [[diary]]\n\n- stays',
    '---\nup: "[[diary]]"\n---\n- stays',
    'From [[diary]]:\n- hidden\n\nstays\n\n- stays',
    '[[diary]] has it:\n\n> hidden\n\nstays',
    '> [!note] [[diary]]\n> hidden\n\nstays',
    '# stays\n## [[diary]]\nhidden\n```\n# code\n```\n### hidden\n- hidden\n## stays\nstays',
    '- ## [[diary]]\n  - hidden\n- stays',
  ])('takes with it what is nested under a link to it: %j', async (text) => {
    const { passages } = await read({ 'diary.md': SECRET, 'a.md': text }, { tags: ['private'] });
    expect(passages('a.md').map((each) => each.text)).toEqual(text.match(/stays/g));
  });

  it('may be one that is no longer text', async () => {
    const files = {
      'diary.md': Buffer.from('lull:: false\n\nCafé', 'latin1'),
      'a.md': '[[diary]] ill\n\nStays.',
    };
    expect((await read(files)).passages('a.md')).toMatchObject([{ text: 'Stays.' }]);
  });
});
