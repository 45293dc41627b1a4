import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { applyEdit, revertEdit } from '../../app/notes/edit/apply.ts';
import { contentsOf } from '../support/scratch.ts';
import { blank, DENDRON, FOAM, folderWith, LOGSEQ, OBSIDIAN, read, type Files } from './support.ts';

const keepNoCopy = () => {};
const quoteOf = (text: string, line = 1) => ({ text, line, marks: [] });

describe('a link beside the passage', () => {
  const LINK = 'See also [[b]]';
  it.each([
    ['a paragraph', 'Peat\nholds.\n\nNext.\n', `Peat\nholds.\n\n${LINK}\n\nNext.\n`],
    ['a last line with no end', '\ufeffPeat', `\ufeffPeat\n\n${LINK}\n`],
    ['Windows line ends', 'Peat\r\n## Next\r\n', `Peat\r\n\r\n${LINK}\r\n\r\n## Next\r\n`],
    [
      'the list that it leads up to',
      'Peat:\n\n- a\n- b\n\nNext.\n',
      `Peat:\n\n- a\n- b\n\n${LINK}\n\nNext.\n`,
    ],
    [
      'a quote and its id',
      '> Peat\n>\n> More\n\n^a1\n\nNext.\n',
      `> Peat\n>\n> More\n\n^a1\n\n${LINK}\n\nNext.\n`,
    ],
    ['a table', '|a|b|\n|-|-|\n|Peat|1|\n|c|2|\n', `|a|b|\n|-|-|\n|Peat|1|\n|c|2|\n\n${LINK}\n`],
    ['a list item', '* Peat ^a1\n* Next\n', `* Peat ^a1\n  * ${LINK}\n* Next\n`],
    ['a numbered item', '10. Peat\n11. Next\n', `10. Peat\n    - ${LINK}\n11. Next\n`],
    ['an item with items', '- Peat\n    - Under\n', `- Peat\n    - ${LINK}\n    - Under\n`],
    [
      'an item with code',
      '- Peat\n  ```\n  - x\n\n  ```\n- Next\n',
      `- Peat\n  \`\`\`\n  - x\n\n  \`\`\`\n  - ${LINK}\n- Next\n`,
    ],
    [
      'an item in a callout',
      '> [!note]\n> - Peat\n> - Next\n',
      `> [!note]\n> - Peat\n>   - ${LINK}\n> - Next\n`,
    ],
    [
      'a block’s properties',
      '- Top\n\t- Peat\n\t  id:: 1\n- Next',
      `- Top\n\t- Peat\n\t  id:: 1\n\t\t- ${LINK}\n- Next`,
      LOGSEQ,
    ],
  ])('goes after %s, and undo restores every byte', async (_, text, expected, dialect = OBSIDIAN) => {
    const folder = folderWith({ ...dialect, ...blank('b.md'), 'a.md': text });
    const edit = (await folder.read()).draftLink({ from: 'a.md', to: ['b.md'], beside: quoteOf('Peat') });
    applyEdit(folder.root, edit, keepNoCopy);
    expect(readFileSync(folder.at('a.md'), 'utf8')).toBe(expected);
    expect((await folder.read()).links).toEqual(['a.md > b.md']);
    revertEdit(folder.root, edit, keepNoCopy);
    expect(readFileSync(folder.at('a.md'), 'utf8')).toBe(text);
  });

  it.each([
    ['is gone', 'Moss.\n', /no longer in/],
    ['is in the frontmatter', '---\ndescription: Peat\n\ntags: a\n---\nMoss.\n', /cannot go beside/],
    ['runs into a comment', 'Peat\n%%\nHidden\n\nStill hidden\n%%\n', /cannot go beside/],
  ])('is refused where the passage %s', async (_, text, message) => {
    const reading = await read({ ...OBSIDIAN, ...blank('b.md'), 'a.md': text });
    expect(() => reading.draftLink({ from: 'a.md', to: ['b.md'], beside: quoteOf('Peat') })).toThrow(message);
  });
});

describe('a note made from a thought', () => {
  const request = {
    title: 'Slow things',
    remark: 'Both wait, like [[c]] #idea\n- no list\n# no heading ![[c]]',
    sources: [
      { path: 'a.md', title: 'a', quotes: [quoteOf('- Peat keeps [[d]] #private at $x_1$ --> <b>')] },
      { path: 'b.md', title: 'b', quotes: [{ ...quoteOf('kilns cool slowly.'), cutBefore: true }] },
      { path: null, title: 'Far away', quotes: [] },
    ],
  };

  it.each([OBSIDIAN, LOGSEQ, DENDRON, FOAM, {}])('in %j is read, but for Lull’s quotes', async (dialect) => {
    const folder = folderWith({ ...dialect, ...blank('a.md', 'b.md', 'c.md', 'd.md') });
    const edit = (await folder.read()).draftNote({ ...request, modelText: 'What if bogs dream' });
    applyEdit(folder.root, edit, keepNoCopy);
    for (const words of ['$x_1$', '…kilns cool slowly.', 'bogs dream']) expect(edit.text).toContain(words);

    const { links, passages } = await folder.read({ tags: ['private'] });
    expect(links).toEqual(['a.md', 'b.md', 'c.md'].map((to) => `${edit.path} > ${to}`));
    const prose = passages(edit.path).filter(({ role }) => role === 'prose');
    expect(prose.map(({ text }) => text)).toEqual([
      'Both wait, like c #idea',
      '- no list',
      '# no heading ![[c]]',
      'From a:',
      'From b:',
      'From Far away:',
    ]);
    expect(prose[0]!.references).toMatchObject([{ kind: 'note' }, { kind: 'tag', name: 'idea' }]);
  });

  it('is excluded by a tag that the user adds inside a quote', async () => {
    const { paths } = await read(
      { 'a.md': '> Peat #private <!-- quoted by Lull -->\n' },
      { tags: ['private'] },
    );
    expect(paths).toEqual([]);
  });

  it.each([
    [{ newFileLocation: 'folder', newFileFolderPath: 'In/Box/' }, 'In/Box/Slow things.md'],
    [{ newFileLocation: 'folder', newFileFolderPath: '../out' }, 'Slow things.md'],
    [{ newFileLocation: 'root', newFileFolderPath: 'In' }, 'Slow things.md'],
  ])('goes where Obsidian puts new notes: %j', async (settings, path) => {
    const reading = await read({ '.obsidian/app.json': JSON.stringify(settings), ...blank('a.md', 'b.md') });
    expect(reading.draftNote(request).path).toBe(path);
  });
});

describe('the day’s note', () => {
  const nowMs = new Date(2027, 2, 5, 9).getTime();
  const daily = (settings: object): Files => ({
    ...OBSIDIAN,
    '.obsidian/daily-notes.json': JSON.stringify(settings),
  });
  const periodic = JSON.stringify({ daily: { enabled: true, folder: 'P', format: '' } });

  it.each([
    [daily({}), '2027-03-05.md'],
    [daily({ folder: '/Days/', format: 'YYYY/MM-MMMM/[Day] Do ddd' }), 'Days/2027/03-March/Day 5th Fri.md'],
    [daily({ format: 'YYYY年M月D日' }), '2027年3月5日.md'],
    [
      { ...daily({ folder: 'D' }), '.obsidian/plugins/periodic-notes/data.json': periodic },
      'P/2027-03-05.md',
    ],
    [
      { ...daily({ folder: 'D', format: 'YYYY-MM-DD dddd' }), ...blank('D/2027-03-01 Monday.md') },
      'D/2027-03-05 Friday.md',
    ],
    [{ ...daily({ folder: 'D', format: 'YYYY-MM-DD dddd' }), ...blank('D/2027-03-01 Montag.md') }, undefined],
    [daily({ format: 'YYYY-MM-DD HHmm' }), undefined],
    [daily({ folder: '../out' }), undefined],
    [LOGSEQ, 'journals/2027_03_05.md'],
    [
      { 'logseq/config.edn': '{:journals-directory "j" :journal/file-name-format "yyyyMMdd"}' },
      'j/20270305.md',
    ],
    [{ ...DENDRON, ...blank('daily.journal.2027.03.01.md') }, 'daily.journal.2027.03.05.md'],
    [blank(...[1, 2, 3].map((day) => `log/2025/11/2025-11-0${day}.md`)), 'log/2027/03/2027-03-05.md'],
    [blank('Trips/2019-01-01.md'), undefined],
    [blank('Meetings/2027-03-04.md'), undefined],
    [OBSIDIAN, undefined],
  ])('of %j is %s', async (files, path) => {
    expect((await read({ ...files, ...blank('a.md') })).dailyNoteOn(nowMs)?.path).toBe(path);
  });

  const entry = { nowMs, remark: 'Both wait.\nAnd keep.', to: ['a.md', 'b.md'] };
  const WRITTEN = 'Both wait.\n\nAnd keep.\n\nSee also [[a]] and [[b]]\n';
  it.each([
    [{ ...daily({}), '2027-03-05.md': 'Woke early.' }, `Woke early.\n\n${WRITTEN}`],
    [{ ...daily({ template: 'T' }), 'T.md': '# {{date:D MMMM}}\n' }, `# 5 March\n\n${WRITTEN}`],
    [{ ...daily({ template: 'T' }), 'T.md': '<% tp.date.now() %>\n' }, WRITTEN],
    [
      { ...LOGSEQ, 'journals/2027_03_05.md': '- Woke' },
      '- Woke\n- Both wait.\n- And keep.\n\t- See also [[a]] and [[b]]\n',
    ],
  ])('takes the thought and its links in %j, until an undo', async (files, expected) => {
    const folder = folderWith({ ...files, ...blank('a.md', 'b.md') });
    const before = contentsOf(folder.root);
    const edit = (await folder.read()).draftDailyEntry(entry);
    applyEdit(folder.root, edit, keepNoCopy);
    expect(readFileSync(folder.at(edit.path), 'utf8')).toBe(expected);
    revertEdit(folder.root, edit, keepNoCopy);
    expect(contentsOf(folder.root)).toEqual(before);
  });

  it('is not written in while it is excluded', async () => {
    const reading = await read({ ...daily({ folder: 'D' }), ...blank('a.md', 'b.md') }, { globs: ['D'] });
    expect(() => reading.draftDailyEntry(entry)).toThrow('excluded');
  });
});
