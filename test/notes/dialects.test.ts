import { describe, expect, it } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { blank, DENDRON, FOAM, folderWith, linksOf, LOGSEQ, OBSIDIAN, read, targetsOf } from './support.ts';

const UUID = '650e8400-e29b-41d4-a716-446655440000';
const HEX = 'a1b2c3d4'.repeat(4);
const CLAUDE = {
  'MEMORY.md': '- [Tests](feedback_tests.md)',
  'feedback_tests.md': '---\nname: Run tests first\nmetadata:\n  type: feedback\n---\n',
};
const OPENCLAW = blank('MEMORY.md', 'SOUL.md', 'AGENTS.md', 'memory/2026-02-03-launch.md');
const BASIC = {
  'tea/Green Tea.md':
    '---\ntitle: Sencha\ntype: note\npermalink: tea/green-tea\n---\n- [method] Steep cool #brew\n- pairs_with [[Rice]]',
};

it.each([
  ['obsidian', { ...OBSIDIAN, ...blank('a.md', 'MEMORY.md') }],
  ['logseq', { ...LOGSEQ, ...OBSIDIAN, ...blank('pages/a.md') }],
  ['logseq', blank('pages/a.md', 'journals/2026_01_02.md')],
  ['dendron', { ...DENDRON, ...blank('a.md') }],
  ['foam', { ...FOAM, ...blank('a.md') }],
  ['foam', { '.vscode/extensions.json': '{"recommendations":["foam.foam-vscode"]}', ...blank('a.md') }],
  ['zettelkasten', blank('202601020304 Peat.md', '20260102030506-moss.md', 'index.md')],
  ['notion', blank(`Home ${HEX}.md`)],
  ['claude-memory', CLAUDE],
  ['openclaw', OPENCLAW],
  ['basic-memory', BASIC],
  ['markdown', blank('a.md', '2026-01-02.md')],
])('recognises %s', async (dialect, files) => {
  expect((await read(files)).graph.dialect).toBe(dialect);
});

it('tells dated notes and indexes by their names', async () => {
  const dated = [
    '2026-01-02.md',
    '2026-W07.md',
    '2026-01-02 Friday.md',
    '2026年1月2日.md',
    'Jan 2nd, 2026.md',
  ];
  const { graph } = await read(blank(...dated, 'README.md', '1984.md', '2026-01-02 Bog walk.md'));
  const having = (role: string) => graph.notes.filter((note) => note.role === role).map(({ path }) => path);
  expect(having('dated')).toEqual(dated.toSorted());
  expect(having('index')).toEqual(['README.md']);
});

it('takes no title from a nested property', async () => {
  expect((await read({ 'a.md': '---\nsource:\n  title: A book\n---\n# Mine' })).note('a.md').title).toBe(
    'Mine',
  );
});

describe('Obsidian', () => {
  it('calls a note by its file name, where plain Markdown takes its heading', async () => {
    const files = { 'peat.md': '---\naliases: [Turf]\n---\n# On peat' };
    expect((await read({ ...OBSIDIAN, ...files })).note('peat.md')).toMatchObject({
      title: 'peat',
      names: ['peat', 'Turf'],
    });
    expect((await read(files)).note('peat.md').title).toBe('On peat');
  });

  it('reads a subfolder by its vault’s rules and settings', async () => {
    const { at } = folderWith({
      '.obsidian/app.json': '{"userIgnoreFilters":["Work/Old/"]}',
      'Work/a.md': '[[Work/Plans/b]]',
      ...blank('Work/Plans/b.md', 'Work/Old/c.md'),
    });
    const reading = await readFolder(
      { root: at('Work'), indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
      unwatched,
    );
    const { graph } = reading.corpus;
    reading.close();
    expect(linksOf(graph)).toEqual(['a.md > Plans/b.md']);
    expect(graph.skipped).toMatchObject([{ path: 'Old/c.md', kind: 'excluded' }]);
  });
});

describe('Logseq', () => {
  const pages = {
    ...LOGSEQ,
    'pages/bog___peat.md': '- x',
    'pages/Why%3F.md': '- x',
    'pages/v1.2.md': '- x',
    'pages/file.md': 'title:: Real Name\nalias:: Mire, [[Fen, wet]]\n\n- x',
    'pages/first.md': '- alias:: Opening\n- alias:: Second',
    'pages/wet land.md': `- x\n  id:: ${UUID}`,
    'journals/2026_02_01.md': '- x',
  };

  it.each([
    ['[[Bog/Peat]]', 'pages/bog___peat.md'],
    ['#bog/peat.', 'pages/bog___peat.md'],
    ['[[why?]]', 'pages/Why%3F.md'],
    ['#v1.2', 'pages/v1.2.md'],
    ['[[real name]]', 'pages/file.md'],
    ['[[Mire]]', 'pages/file.md'],
    ['[[Fen, wet]]', 'pages/file.md'],
    ['[[Opening]]', 'pages/first.md'],
    ['[label]([[wet land]])', 'pages/wet land.md'],
    ['#[[wet land]]', 'pages/wet land.md'],
    ['[[about [[wet land]]]]', 'pages/wet land.md'],
    ['{{embed [[wet land]]}}', 'pages/wet land.md'],
    [`((${UUID}))`, 'pages/wet land.md'],
    [`{{embed ((${UUID}))}}`, 'pages/wet land.md'],
    [`[label](((${UUID})))`, 'pages/wet land.md'],
    ['tags:: nothing, wet land', 'pages/wet land.md'],
    ['x\n  kind:: #Mire', 'pages/file.md'],
    ['[[Feb 1st, 2026]]', 'journals/2026_02_01.md'],
  ])('follows %s', async (text, path) => {
    expect(await targetsOf(`- ${text}`, pages)).toEqual([path]);
  });

  it.each([
    '[[file]]',
    '[[Second]]',
    '[[peat]]',
    '[[v1/2]]',
    'kind:: "[[Mire]]"',
    'kind:: Mire',
    `\`((${UUID}))\``,
    '#+BEGIN_SRC\n  [[Mire]]\n  #+END_SRC',
  ])('does not follow %s', async (text) => {
    expect(await targetsOf(`- ${text}`, pages)).toEqual([]);
  });

  it('reads a dot as a slash only in the legacy format', async () => {
    const legacy = { 'logseq/config.edn': '{}', ...blank('pages/bog.peat.md', 'pages/bog%2Fmoss.md') };
    expect(await targetsOf('- [[bog/peat]] [[bog/moss]]', legacy)).toEqual([
      'pages/bog%2Fmoss.md',
      'pages/bog.peat.md',
    ]);
  });

  it.each(['[[Sunday, 01.02.2026]]', '[[Feb 1st, 2026]]'])(
    'follows %s after a change of date format',
    async (link) => {
      const config =
        '{:journal/page-title-format "EEEE, dd.MM.yyyy" :journal/file-name-format "dd-MM-yyyy"\n:queries [(fn [r] #{r})]}';
      expect(await targetsOf(link, { 'logseq/config.edn': config, 'journals/01-02-2026.md': '' })).toEqual([
        'journals/01-02-2026.md',
      ]);
    },
  );
});

describe('Dendron', () => {
  const notes = {
    ...DENDRON,
    ...blank('bog.md', 'bog.moss.md', 'bog.peat.md', 'bog.peat.cut.md', 'tags.wet.land.md', 'user.ada.md'),
  };

  it.each([
    ['[[bog|bog.peat#cutting]]', ['bog.peat.md']],
    ['![[bog.peat#a,1:#*]]', ['bog.peat.md']],
    ['![[bog.*]]', ['bog.moss.md', 'bog.peat.md']],
    ['#wet.land, says @ada.', ['tags.wet.land.md', 'user.ada.md']],
    ['---\ntags: [wet.land]\n---', ['tags.wet.land.md']],
    ['me@ada [[peat]]', []],
  ])('reads %j', async (text, paths) => {
    expect(await targetsOf(text, notes)).toEqual(paths);
  });

  it('takes a title for display only', async () => {
    const { links, note } = await read({
      ...DENDRON,
      'a.md': '[[Peat]]',
      'b.c.md': '---\ntitle: Peat\naliases: [Peat]\n---',
    });
    expect([links, note('b.c.md').title]).toEqual([[], 'Peat']);
  });

  it('looks in the vault that a link names, or else in its own', async () => {
    const vaults = {
      'dendron.yml': 'workspace:\n  vaults:\n    - {fsPath: one}\n    - {fsPath: two, name: work}',
      ...blank('one/plan.md', 'two/plan.md'),
    };
    expect(await targetsOf('[[dendron://work/plan]]', vaults, 'one/a.md')).toEqual(['two/plan.md']);
    expect(await targetsOf('[[plan]]', vaults, 'two/a.md')).toEqual(['two/plan.md']);
  });
});

describe('Foam', () => {
  const notes = { ...FOAM, ...blank('a/todo.md', 'z/todo.md', 'bog/index.md', 'fen/README.md', 'fen.md') };

  it.each([
    ['[[todo]]', 'a/todo.md'],
    ['[[./todo]]', 'z/todo.md'],
    ['[[/z/todo]]', 'z/todo.md'],
    ['[[bog]]', 'bog/index.md'],
    ['[[fen]]', 'fen.md'],
  ])('takes %s for %s', async (text, path) => {
    expect(await targetsOf(text, notes, 'z/note.md')).toEqual([path]);
  });
});

describe('a Zettelkasten', () => {
  const notes = blank('202601020304 Peat keeps pollen.md', '21a3 Bogs.md');

  it.each([
    ['[[202601020304]]', '202601020304 Peat keeps pollen.md'],
    ['[[202601020304 An older title]]', '202601020304 Peat keeps pollen.md'],
    ['[[21a3]]', '21a3 Bogs.md'],
  ])('follows %s', async (text, path) => {
    expect(await targetsOf(text, notes)).toEqual([path]);
  });

  it('keeps the id out of the title', async () => {
    expect((await read(notes)).graph.notes.map(({ title }) => title)).toEqual(['Peat keeps pollen', 'Bogs']);
  });
});

it('follows a Notion page by its id, and keeps the id out of the title', async () => {
  const [home, page] = [`Home ${'0'.repeat(32)}.md`, `Home/Bog walks ${HEX}.md`];
  for (const address of [`Old/Bog%20${HEX}.md`, `https://www.notion.so/Bog-walks-${HEX}?pvs=21`]) {
    const { links, note } = await read({ [home]: `[Bog](${address})`, [page]: 'Wet.' });
    expect([links, note(page).title]).toEqual([[`${home} > ${page}`], 'Bog walks']);
  }
});

describe('agent memory', () => {
  it.each(['[[Run tests first]]', '[[feedback-tests]]', '[[tests]]'])(
    'follows %s in Claude Code’s',
    async (link) => {
      expect(await targetsOf(link, CLAUDE)).toEqual(['feedback_tests.md']);
    },
  );

  it('takes MEMORY.md for an index in Claude Code’s, and for facts in OpenClaw’s', async () => {
    expect((await read(CLAUDE)).note('MEMORY.md').role).toBe('index');
    const { graph } = await read(OPENCLAW);
    expect(graph.notes.map(({ path, role }) => `${path} ${role}`)).toEqual([
      'MEMORY.md note',
      'memory/2026-02-03-launch.md dated',
    ]);
  });

  it.each(['[[Sencha]]', '[[tea/green-tea]]', '[[memory://tea/green-tea]]'])(
    'follows %s in basic-memory',
    async (link) => {
      expect(await targetsOf(`- relates_to ${link} (why)`, BASIC)).toEqual(['tea/Green Tea.md']);
    },
  );
});
