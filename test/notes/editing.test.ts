import {
  appendFileSync,
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  applyEdit as applyKeeping,
  mendRewrite,
  isApplied,
  revertEdit as revertKeeping,
} from '../../app/notes/edit/apply.ts';
import { LULL_MARK } from '../../app/notes/files/not-memory.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';
import { blank, DENDRON, FOAM, folderWith, LOGSEQ, OBSIDIAN, type Files } from './support.ts';

const applyEdit = (root, edit) => applyKeeping(root, edit, () => {});
const revertEdit = (root, edit) => revertKeeping(root, edit, () => {});

const HEX = 'a1b2c3d4'.repeat(4);
const ZETTELS = { '202601020304 Peat.md': '[[202601020305]]', '202601020305 Moss.md': '' };
const BASIC = { 'b.md': '---\ntitle: Bog\ntype: note\npermalink: b\n---\n- [fact] Wet' };

/** Writes a link from `a.md`, and checks that it is read as one. */
async function linked(files: Files, { to = 'b.md', remark = '', from = 'a.md' } = {}) {
  const folder = folderWith({ ...blank(from, to), ...files });
  const before = contentsOf(folder.root);
  const edit = (await folder.read()).draftLink({ from, to: [to], remark });
  applyEdit(folder.root, edit);
  const reading = await folder.read();
  expect(reading.links.filter((link) => link.startsWith(from))).toEqual([`${from} > ${to}`]);
  return { ...folder, before, edit, reading, text: () => readFileSync(folder.at(from), 'utf8') };
}

describe('the line', () => {
  it.each([
    [OBSIDIAN, 'x/Bog.md', 'See also [[Bog]]'],
    [{ ...OBSIDIAN, 'Templates/Bog.md': '' }, 'x/Bog.md', 'See also [[x/Bog|Bog]]'],
    [OBSIDIAN, 'Bog [old] #2.md', 'See also [Bog \\[old\\] \\#2](Bog%20%5Bold%5D%20%232.md)'],
    [OBSIDIAN, 'Bog^2.md', 'See also [Bog^2](Bog%5E2.md)'],
    [OBSIDIAN, 'Bog.markdown', 'See also [Bog](Bog.markdown)'],
    [
      { '.obsidian/app.json': '{"useMarkdownLinks":true}' },
      'x/Wet bog.md',
      'See also [Wet bog](x/Wet%20bog.md)',
    ],
    [LOGSEQ, 'pages/bog___Why%3F.md', '- See also [[bog/Why?]]'],
    [LOGSEQ, 'journals/2026_02_01.md', '- See also [[Feb 1st, 2026]]'],
    [{ ...LOGSEQ, 'b.md': 'title:: Bog [old] | new' }, 'b.md', '- See also [[Bog [old] | new]]'],
    [{ ...DENDRON, 'bog.peat.md': '---\ntitle: Peat\n---' }, 'bog.peat.md', 'See also [[Peat|bog.peat]]'],
    [{ ...DENDRON, 'bog.peat.md': '---\ntitle: "A [b] | c"\n---' }, 'bog.peat.md', 'See also [[bog.peat]]'],
    [{ ...DENDRON, 'one/bog.md': '' }, 'two/bog.md', 'See also [[dendron://two/bog]]'],
    [{ ...FOAM, 'x/bog.md': '' }, 'y/bog.md', 'See also [[/y/bog]]'],
    [ZETTELS, '202601020305 Moss.md', 'See also [[202601020305]] Moss'],
    [blank(`Home ${'0'.repeat(32)}.md`), `Bog ${HEX}.md`, `See also [Bog](Bog%20${HEX}.md)`],
    [BASIC, 'b.md', '- relates_to [[Bog]]'],
    [{}, 'x/Café (old).md', 'See also [Café (old)](x/Café%20%28old%29.md)'],
    [{ 'c.md': '[[a]]' }, 'b.md', 'See also [[b]]'],
  ])('in %j leads to %s', async (files, to, line) => {
    expect((await linked(files, { to })).edit.text).toBe(line);
  });

  it('climbs out of its folder', async () => {
    expect((await linked({}, { from: 'x/y/a.md' })).edit.text).toBe('See also [b](../../b.md)');
  });

  it.each([
    'two\nlines\r\n\n# heading',
    '[c](c.md) ![[c]] @c [[c]](c.md) [[a::b]] [[`c]] a#b',
    '<!-- `open %% $$ <script> {{embed c}} &amp; \\',
    '**loud** _soft_ ==lit== ~~no~~ snake_case lull:: false ^a1b2c3',
    '((650e8400-e29b-41d4-a716-446655440000)) at https://a.example/x_y#z',
  ])('keeps the remark %j as words', async (remark) => {
    for (const dialect of [OBSIDIAN, LOGSEQ, DENDRON]) {
      const { edit, reading } = await linked({ ...dialect, 'c.md': '' }, { remark });
      const last = reading.passages('a.md').at(-1);
      expect(edit.text).not.toMatch(/[\r\n]/);
      expect(last?.text).toBe(`See also b — ${remark.replace(/\s+/g, ' ')}`);
      expect(last?.references.filter(({ kind }) => kind !== 'source')).toHaveLength(1);
    }
  });

  it.each([
    ['a Kanban board', 'a.md', { 'a.md': '---\nkanban-plugin: board\n---' }],
    ['loaded', 'MEMORY.md', { 'MEMORY.md': '', 'c.md': '---\nname: c\ntype: user\n---' }],
    ['no longer among', 'a.md', { 'a.md': 'lull:: false' }],
  ])('is refused with “%s”', async (message, from, files) => {
    const reading = await folderWith({ 'b.md': '', ...files }).read();
    expect(() => reading.draftLink({ from, to: ['b.md'] })).toThrow(message);
  });
});

describe('writing and taking back', () => {
  const utf16 = Buffer.from('\ufeffWords.\r\n', 'utf16le');

  it.each([
    ...[
      '',
      '\ufeff',
      'No line end',
      'One\r\nTwo\r\n',
      'One\rTwo',
      '\ufeffMarked\n\n\n',
      '---\na: b\n---',
      '---\na: b\n',
    ],
    ...[
      '```\nopen',
      '````md\n```\ninner\n```\n',
      '- ```\n  open\n',
      '```\nshut\n```',
      '<!-- open',
      '%%\nopen\n',
      '%%\n```\nboth',
    ],
    ...[
      '> quote',
      '| a |\n|---|\n| b |',
      '- one\n\t- two',
      'key:: value',
      '[^1]: note',
      '[x]:',
      utf16,
      Buffer.from(utf16).swap16(),
    ],
  ])('only adds to %j, and gives back its very bytes', async (text) => {
    for (const dialect of [OBSIDIAN, LOGSEQ]) {
      const { root, before, edit } = await linked({ ...dialect, 'a.md': text }, { remark: 'é 苔' });
      expect(contentsOf(root)['a.md'].startsWith(before['a.md'])).toBe(true);
      expect(isApplied(root, edit)).toBe(true);
      expect(revertEdit(root, edit)).toBe('reverted');
      expect(contentsOf(root)).toEqual(before);
      expect(isApplied(root, edit)).toBe(false);
    }
  });

  it('uses the note’s own line ends', async () => {
    expect((await linked({ ...OBSIDIAN, 'a.md': 'One\r\nTwo' })).text()).toBe(
      'One\r\nTwo\r\n\r\nSee also [[b]]\r\n',
    );
  });

  it.each([
    ['above', (text: string) => `New.\n${text}`, 'New.\nWords.\n'],
    ['below', (text: string) => `${text}\nNew.\n`, 'Words.\n\nNew.\n'],
    ['straight after', (text: string) => `${text}New.\n`, 'Words.\n\nNew.\n'],
    ['to the line ends', (text: string) => text.replaceAll('\n', '\r\n'), 'Words.\r\n'],
  ])('takes out just the line after an edit %s', async (_, edited, left) => {
    const { root, edit, text, write } = await linked({});
    write('a.md', edited(text()));
    expect(revertEdit(root, edit)).toBe('reverted');
    expect(text()).toBe(left);
  });

  it('leaves a line that the user has made their own', async () => {
    const { root, edit, text, write, remove } = await linked(OBSIDIAN);
    write('a.md', text().replace(']]', ']], mostly'));
    expect([revertEdit(root, edit), text()]).toEqual(['edited', 'Words.\n\nSee also [[b]], mostly\n']);
    remove('a.md');
    expect(revertEdit(root, edit)).toBe('edited');
  });

  const LINE = 'See also [[b]]';

  it.each([
    ['edited, and typed again above', `${LINE}\n\nOne.\n\nTwo.\n\n${LINE}, mostly\n`],
    ['edited, and typed again below', `One.\n\nTwo.\n\n${LINE}, mostly\n\n${LINE}\n`],
    ['edited, and typed again just before', `One.\n\nTwo.\n\n${LINE}\n\n${LINE}, mostly\n`],
    ['reworded, and typed again below', `One.\n\nTwo.\n\nCompare [[b|the bog]].\n\n${LINE}\n`],
    ['deleted, and typed again above', `One.\n\n${LINE}\n\nTwo.\n`],
    ['edited with all else, and typed again above', `${LINE}\n\nUno.\n\n${LINE}, mostly\n`],
  ])('leaves the user’s line when Lull’s was %s', async (_, edited) => {
    const { root, edit, text, write } = await linked({ ...OBSIDIAN, 'a.md': 'One.\n\nTwo.\n' });
    write('a.md', edited);
    expect([revertEdit(root, edit), text()]).toEqual(['edited', edited]);
  });

  it.each([
    [`${LINE}\n\nOne.\n\nTwo.\n\n${LINE}\n`, `${LINE}\n\nOne.\n\nTwo.\n`],
    [`One.\n\nTwo.\n\n${LINE}\n\nThree.\n\n${LINE}\n`, `One.\n\nTwo.\n\nThree.\n\n${LINE}\n`],
    [`One.\n\nTwo.\n\nThree.\n\n${LINE}\n\nTwo.\n`, 'One.\n\nTwo.\n\nThree.\n\nTwo.\n'],
    [`One.\n\nDos.\n\n${LINE}\n\nMore on [[b]].\n`, 'One.\n\nDos.\n\nMore on [[b]].\n'],
    [`Uno.\n\n${LINE}\n\nSee also [[bog]]\n`, 'Uno.\n\nSee also [[bog]]\n'],
  ])('takes Lull’s own line out of %j', async (edited, left) => {
    const { root, edit, text, write } = await linked({ ...OBSIDIAN, 'a.md': 'One.\n\nTwo.\n' });
    write('a.md', edited);
    expect([revertEdit(root, edit), text()]).toEqual(['reverted', left]);
  });

  it.each([
    ['%%\nopen\n', '%%'],
    ['```\nshut\n```\n\n```\nopen\n', '```'],
    ['<!-- open\n', '-->'],
  ])('shows what closes %j in the preview, and takes that out too', async (before, closer) => {
    const { root, edit, text, write } = await linked({ ...OBSIDIAN, 'a.md': before });
    expect(edit.text).toBe(`${closer}\n\n${LINE}`);
    write('a.md', `${text()}\nLater.\n`);
    expect([revertEdit(root, edit), text()]).toEqual(['reverted', `${before}\nLater.\n`]);
  });

  it('keeps the file itself, with its creation date and its hard links', async () => {
    const { root, at, edit } = await linked(OBSIDIAN);
    const other = join(scratchFolder(), 'other.md');
    linkSync(at('a.md'), other);
    appendFileSync(other, '\nLater.\n');
    const { ino, birthtimeMs } = statSync(other);
    revertEdit(root, edit);
    expect(statSync(at('a.md'))).toMatchObject({ ino, birthtimeMs, nlink: 2 });
    expect(readFileSync(other, 'utf8')).toBe('Words.\n\nLater.\n');
  });

  it('finishes an undo that a crash cut short at any byte, unless the note was edited since', async () => {
    const { root, at, edit, text, write } = await linked(OBSIDIAN);
    appendFileSync(at('a.md'), '\nA later paragraph, which has to move up.\n');
    let copy;
    revertKeeping(root, edit, (bytes) => (copy = bytes));
    const after = text();
    const padded = Buffer.from(after.padEnd(copy.length, '\n'));
    for (let torn = after.indexOf('A later') + 1; torn <= copy.length; torn++) {
      write('a.md', Buffer.concat([padded.subarray(0, torn), copy.subarray(torn)]));
      mendRewrite(root, edit, copy);
      expect(text()).toBe(after);
    }
    write('a.md', 'x'.repeat(copy.length));
    mendRewrite(root, edit, copy);
    expect(text()).toBe('x'.repeat(copy.length));
  });

  it('writes nothing to a note that has changed, is read-only or lies outside', async () => {
    const { root, at, read } = folderWith(blank('a.md', 'b.md'));
    const draft = async () => (await read()).draftLink({ from: 'a.md', to: ['b.md'] });
    const stale = await draft();
    appendFileSync(at('a.md'), 'More.');
    expect(() => applyEdit(root, stale)).toThrow(/changed since the preview/);
    const edit = await draft();
    chmodSync(at('a.md'), 0o444);
    expect(() => applyEdit(root, edit)).toThrow(/read-only/);
    for (const path of ['../a.md', at('b.md'), 'run.sh']) {
      expect(() => applyEdit(root, { ...edit, path, beforeHash: null })).toThrow(/not a note/);
    }
    expect(readFileSync(at('a.md'), 'utf8')).toBe('Words.\nMore.');
  });

  it.runIf(process.platform !== 'win32')('keeps a symbolic link and the file’s permissions', async () => {
    const real = join(scratchFolder(blank('real.md')), 'real.md');
    const { root, at, read } = folderWith(blank('b.md'));
    chmodSync(real, 0o640);
    symlinkSync(real, at('a.md'));
    const edit = (await read()).draftLink({ from: 'a.md', to: ['b.md'] });
    applyEdit(root, edit);
    appendFileSync(real, '\nLater.\n');
    revertEdit(root, edit);
    expect(readFileSync(real, 'utf8')).toBe('Words.\n\nLater.\n');
    expect([lstatSync(at('a.md')).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  });
});

describe('a new note', () => {
  const idea = {
    title: 'What if: bogs/kilns?',
    modelText: '# Slow [[heat]]\n\n- keeps <b>things</b>',
    sources: ['b.md', 'x/c.md'].map((path) => ({ path, title: path, quotes: [] })),
  };

  it.each([
    [OBSIDIAN, 'What if bogs kilns.md'],
    [LOGSEQ, 'pages/What if bogs kilns.md'],
    [DENDRON, 'what-if-bogs-kilns.md'],
    [{ 'y/what if bogs kilns.md': '' }, 'What if bogs kilns 2.md'],
  ])('in %j is not read until its mark is removed, and then links its sources', async (files, path) => {
    const folder = folderWith({ ...files, ...blank('b.md', 'x/c.md') });
    const edit = (await folder.read()).draftNote(idea);
    applyEdit(folder.root, edit);
    expect((await folder.read()).skipped[path]).toBe('ignored: written by Lull');
    folder.write(path, edit.text.replace(LULL_MARK, ''));
    const { links, passages } = await folder.read();
    expect(links).toEqual([`${path} > b.md`, `${path} > x/c.md`]);
    expect(passages(path).map(({ text }) => text)).toEqual(
      expect.arrayContaining(['# Slow [[heat]]', '- keeps <b>things</b>']),
    );
    expect(revertEdit(folder.root, edit)).toBe('edited');
  });

  it('replaces no file, and is removed by an undo', async () => {
    const folder = folderWith(blank('b.md', 'x/c.md'));
    const edit = (await folder.read()).draftNote({ ...idea, title: '../..' });
    applyEdit(folder.root, edit);
    expect(() => applyEdit(folder.root, edit)).toThrow(/has appeared/);
    expect([edit.path, revertEdit(folder.root, edit), existsSync(folder.at(edit.path))]).toEqual([
      'Idea.md',
      'reverted',
      false,
    ]);
  });
});
