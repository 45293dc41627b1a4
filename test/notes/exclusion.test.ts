import { describe, expect, it } from 'vitest';
import { matchesGlobs } from '../../app/notes/exclusion.ts';
import { contentsOf } from '../support/scratch.ts';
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
  ])('%s against %s is %s', (glob, path, matches) => expect(matchesGlobs([glob])(path)).toBe(matches));

  it('may be a folder’s whole path', async () => {
    const folder = folderWith(blank('a.md', 'Private/b.md'));
    expect((await folder.read({ globs: [folder.at('Private')] })).paths).toEqual(['a.md']);
  });
});

describe('an excluded note', () => {
  const SECRET =
    '---\naliases: [Quillwort]\ntags: [private, bladderwort]\n---\n# Sundew\n\nButterwort [[open]] [[Liverwort]]';
  const WAYS = [{ globs: ['Hidden'] }, { tags: ['private'] }];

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

  it('is what a withheld note is treated as', async () => {
    const { graph, passagesOf } = (await read({ 'a.md': '[[b]]\n\nStays.', 'b.md': '[[a]]' })).corpus(
      (path) => path === 'b.md',
    );
    expect(graph).toMatchObject({
      notes: [{ path: 'a.md' }],
      links: [],
      skipped: [{ path: 'b.md', kind: 'excluded' }],
    });
    expect(passagesOf(0)).toMatchObject([{ text: 'Stays.' }]);
  });
});
