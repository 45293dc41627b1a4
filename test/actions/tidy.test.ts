import { appendFileSync, chmodSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withFolder } from '../../app/actions/read/folders.ts';
import { unwatched } from '../../app/contract/work.ts';
import { encode } from '../../app/notes/files/note-file.ts';
import { startLull } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

const OBSIDIAN = { '.obsidian/app.json': '{}' };
const QUORUM = { 'quorum.md': 'More than half of the members must be present.\n' };
const GAVEL = { 'Gavel.md': 'A small hammer of hardwood.\n' };

function tidying(files: Record<string, string | Uint8Array>) {
  const lull = startLull({ notes: scratchFolder(files) });
  const at = (path: string) => join(lull.notes, path);
  const items = async (type = 'mention', limit = 100) =>
    (await lull.call('tidy', { limit })).find((list) => list.type === type).items;
  const apply = (chosen) => lull.call('applyItems', { ids: chosen.map(({ id }) => id) });
  return {
    ...lull,
    at,
    items,
    apply,
    applyAll: async () => apply(await items()),
    text: (path: string) => readFileSync(at(path), 'utf8'),
    edit: (path: string, from: string, to: string) =>
      writeFileSync(at(path), readFileSync(at(path), 'utf8').replace(from, to)),
  };
}

describe('a mention becomes a link in its sentence', () => {
  test.each([
    ['We lack a quorum today.', 'We lack a [[quorum]] today.'],
    ['Quorums are rare.', '[[quorum|Quorums]] are rare.'],
    ["The quorum's size is fixed.", "The [[quorum]]'s size is fixed."],
    ['- [ ] Count the **quorum** first', '- [ ] Count the **[[quorum]]** first'],
    ['- Agenda\n\t- Votes\n\t\t- Find a quorum', '- Agenda\n\t- Votes\n\t\t- Find a [[quorum]]'],
    ['> [!note]\n> We met, and\n> had no quorum.', '> [!note]\n> We met, and\n> had no [[quorum]].'],
    ['Run `quorum` to see the quorum.', 'Run `quorum` to see the [[quorum]].'],
    ['# The quorum\n\nWe had a quorum.', '# The quorum\n\nWe had a [[quorum]].'],
    ['It costs $5 for a quorum and $6 without.', 'It costs $5 for a [[quorum]] and $6 without.'],
    ['| A | B |\n|---|---|\n| Quorum | nine |', '| A | B |\n|---|---|\n| [[quorum\\|Quorum]] | nine |'],
    ['A | B\n--|--\nnine | Quorum', 'A | B\n--|--\nnine | [[quorum\\|Quorum]]'],
  ])('%j', async (before, after) => {
    const lull = tidying({ ...OBSIDIAN, ...QUORUM, 'Minutes.md': before });
    await lull.applyAll();
    expect(lull.text('Minutes.md')).toBe(after);
    expect(await lull.items()).toEqual([]);
  });

  const DENDRON = { 'dendron.yml': 'version: 5', 'rules.quorum.md': '---\ntitle: Quorum\n---\nHalf of us.' };
  const LOGSEQ = { 'logseq/config.edn': '{}', ...QUORUM };
  test.each([
    ['plain Markdown', { 'Our rules/quorum.md': 'Half of us.' }, 'Quorum', '[Quorum](Our%20rules/quorum.md)'],
    [
      'Markdown links',
      { '.obsidian/app.json': '{"useMarkdownLinks":true}', ...QUORUM },
      'quorum',
      '[quorum](quorum.md)',
    ],
    [
      'an alias',
      { ...OBSIDIAN, 'Half.md': '---\naliases: [quorum]\n---\nOf us.' },
      'quorum',
      '[[Half|quorum]]',
    ],
    ['Dendron', DENDRON, 'quorum', '[[quorum|rules.quorum]]'],
    ['Logseq', LOGSEQ, 'Quorum', '[[Quorum]]'],
    [
      'Roam',
      { 'quorum.md': '- Half of us.', 'May 3rd, 2026.md': '- Rain.' },
      'Quorum',
      '[Quorum]([[quorum]])',
    ],
    ['Logseq, inflected', LOGSEQ, 'quorums', '[quorums]([[quorum]])'],
    ['Chinese', { ...OBSIDIAN, '蛋白质.md': '身体的基本组成部分。' }, '蛋白质', '[[蛋白质]]'],
    [
      'separate accents',
      { ...OBSIDIAN, 'Soufflé.md': 'Eggs.' },
      'souffle\u0301',
      '[[Soufflé|souffle\u0301]]',
    ],
    [
      'the longer of two names',
      { ...OBSIDIAN, ...QUORUM, 'quorum call.md': 'A count.' },
      'quorum call',
      '[[quorum call]]',
    ],
  ])('in %s', async (_, files, words, link) => {
    const lull = tidying({ ...files, 'Minutes.md': `- We spoke of ${words} again.\n` });
    await lull.applyAll();
    expect(lull.text('Minutes.md')).toBe(`- We spoke of ${link} again.\n`);
  });
});

test('no link is offered in code, a formula, a heading, a property, a link or an address', async () => {
  const places = [
    'Type `the quorum` here.',
    '```\nthe quorum\n```',
    'Text.\n\n    indented quorum',
    'Then $n > quorum + 1$ holds.',
    '$$\nquorum\n$$',
    '## On the quorum',
    'Of a quorum\n===',
    '---\ndescription: Why a quorum matters to us\n---\nText.',
    'description:: How a quorum is counted here',
    'Read [about the quorum](https://example.org) now.',
    'Jump to [the quorum](#below) now.',
    'Ask [[Other|some quorum]] now.',
    'Open https://example.org/quorum or www.quorum.org or quorum@example.org or src/quorum or quorum.py.',
    'Tagged #quorum today.',
    'Shown %% hidden quorum %% words.',
    '<div>\nraw quorum\n</div>',
    '这是**quorum**的意思',
  ];
  const notes = Object.fromEntries(places.map((text, at) => [`Note ${at}.md`, text]));
  const lull = tidying({ ...OBSIDIAN, ...QUORUM, ...notes, 'Prose.md': 'Only this quorum counts.' });
  expect((await lull.items()).map(({ paths }) => paths)).toEqual([['Prose.md', 'quorum.md']]);
});

test('a rare name ranks above an everyday word, and the list has its limit', async () => {
  const lull = tidying({
    ...OBSIDIAN,
    ...QUORUM,
    'Time.md': 'What clocks measure.',
    'Alpha.md': 'This time we were late.',
    'Minutes.md': 'We lack a quorum today.',
  });
  expect((await lull.items()).map(({ paths }) => paths[1])).toEqual(['quorum.md', 'Time.md']);
  expect((await lull.call('tidy', { limit: 1 })).find(({ type }) => type === 'mention')).toMatchObject({
    items: [{ type: 'mention' }],
    hasMore: true,
  });
});

const BOARD = {
  ...OBSIDIAN,
  ...QUORUM,
  ...GAVEL,
  'Minutes.md': 'The chair asked for a quorum, and then struck the gavel twice.\n',
  'Rules.md': 'Nothing is decided without a quorum.\n',
};

describe('an item', () => {
  test('keeps its id through other edits, and is written where its sentence is now', async () => {
    const lull = tidying(BOARD);
    const items = await lull.items();
    lull.edit('Minutes.md', 'The', 'Monday.\n\nThe');
    await lull.apply(items);
    expect(lull.text('Minutes.md')).toBe(
      'Monday.\n\nThe chair asked for a [[quorum]], and then struck the [[Gavel|gavel]] twice.\n',
    );
  });

  test.each([
    ['rewritten', 'a quorum', 'any quorum'],
    ['linked by hand', 'quorum', '[[quorum]]'],
    ['excluded', 'Nothing', '---\nlull: false\n---\nNothing'],
  ])('is refused with its whole batch once it is %s', async (_, from, to) => {
    const lull = tidying(BOARD);
    const items = await lull.items();
    lull.edit('Rules.md', from, to);
    const before = contentsOf(lull.notes);
    const { id } = items.find(({ paths }) => paths[0] === 'Rules.md');
    await expect(lull.apply(items)).rejects.toThrow(`excluded: ${id}.`);
    expect(contentsOf(lull.notes)).toEqual(before);
  });

  test('that is dismissed stays away through renames, until its text changes', async () => {
    const lull = tidying({ ...OBSIDIAN, ...QUORUM, 'Rules.md': BOARD['Rules.md'] });
    await lull.call('dismissItem', (await lull.items())[0]);
    renameSync(lull.at('Rules.md'), lull.at('Bylaws.md'));
    renameSync(lull.at('quorum.md'), lull.at('Quorums.md'));
    expect(await lull.items()).toEqual([]);
    appendFileSync(lull.at('Bylaws.md'), '\nMore.\n');
    expect(await lull.items()).toEqual([]);
    lull.edit('Bylaws.md', 'Nothing', 'Little');
    expect(await lull.items()).toHaveLength(1);
  });

  test('of an excluded note is not listed, and forgetting deletes the record of its edit', async () => {
    const lull = tidying(BOARD);
    await lull.apply((await lull.items()).filter(({ paths }) => paths[1] === 'Gavel.md'));
    writeFileSync(lull.home.settingsFile, JSON.stringify({ notes: [lull.notes], exclude: ['Gavel.md'] }));
    expect((await lull.items()).map(({ paths }) => paths[0])).toEqual(['Rules.md']);
    expect(await lull.call('forget')).toMatchObject({ edits: 1 });
    expect(Object.values(contentsOf(lull.home.root)).join()).not.toContain('[[Gavel|gavel]]');
  });
});

test('twins and unwritten pages are listed, have no edit, and can be dismissed', async () => {
  const copied = 'A clay oven keeps its heat for hours, and bakes flatbread, loaves and beans in turn.';
  const lull = tidying({
    'Kiln.md': copied,
    'Bakehouse.md': copied,
    'a.md': 'Ask [[Yeast]] and [[Salt]] on [[2024-05-01]].',
    'b.md': 'Feed [[yeast]] with [[Salt]] by [[2024-05-01]].',
    'c.md': 'Dry [[yeast]] keeps, like [[Flour]].',
  });
  const [twins] = await lull.items('twin');
  expect(twins).toMatchObject({
    paths: ['Bakehouse.md', 'Kiln.md'],
    why: '“Bakehouse” and “Kiln” have the same text.',
  });
  await expect(lull.apply([twins])).rejects.toThrow('no edit');
  const pages = await lull.items('unwritten');
  expect(pages.map(({ why }) => why)).toEqual(['3 notes link to “Yeast”.', '2 notes link to “Salt”.']);

  await lull.call('dismissItem', pages[0]);
  writeFileSync(lull.at('d.md'), 'Wild [[yeast]] is slow.');
  writeFileSync(lull.at('Salt.md'), 'From the sea.');
  expect(await lull.items('unwritten')).toEqual([]);
  await lull.call('undo', {});
  expect(await lull.items('unwritten')).toMatchObject([{ id: pages[0].id, why: '4 notes link to “Yeast”.' }]);
});

describe('undo', () => {
  test('keeps later edits, and leaves a link that the user has changed or written', async () => {
    const lull = tidying(BOARD);
    const { ino } = statSync(lull.at('Rules.md'));
    await lull.applyAll();
    lull.edit('Minutes.md', 'The chair', 'My own [[quorum]] link.\n\nOur chair');
    lull.edit('Minutes.md', '[[Gavel|gavel]]', '[[Gavel|hammer]]');
    expect((await lull.call('undo', {})).message).toMatch(/in Minutes.md has been edited/);
    expect(lull.text('Minutes.md')).toBe(
      'My own [[quorum]] link.\n\nOur chair asked for a quorum, and then struck the [[Gavel|hammer]] twice.\n',
    );
    expect([lull.text('Rules.md'), statSync(lull.at('Rules.md')).ino]).toEqual([BOARD['Rules.md'], ino]);
  });

  test('follows a renamed note, and finds a batch by any of its items', async () => {
    const lull = tidying(BOARD);
    const [first, ...others] = await lull.items();
    await lull.apply(others);
    await lull.apply([first]);
    renameSync(lull.at('Minutes.md'), lull.at('March.md'));
    await lull.call('undo', { id: others[0].id });
    expect(await lull.items()).toHaveLength(2);
    await lull.call('undo', { id: first.id });
    expect([lull.text('March.md'), lull.text('Rules.md')]).toEqual([BOARD['Minutes.md'], BOARD['Rules.md']]);
  });
});

test.each(['Minutes.md', 'Rules.md'])('a read-only %s leaves every note as it was', async (path) => {
  const lull = tidying(BOARD);
  const before = contentsOf(lull.notes);
  chmodSync(lull.at(path), 0o444);
  await expect(lull.applyAll()).rejects.toThrow('read-only');
  expect(contentsOf(lull.notes)).toEqual(before);
  await expect(lull.call('undo', {})).rejects.toThrow('nothing to undo');
});

test.each([
  ['half overwritten', (after: string, before: string) => after.slice(0, 36) + before.slice(36)],
  ['padded with zeros', (after: string, before: string) => before.padEnd(after.length, '\0')],
])('a note left %s by a power cut is restored, with the rest of its batch', async (_, damaged) => {
  const lull = tidying(BOARD);
  const before = contentsOf(lull.notes);
  await lull.applyAll();
  // The journal and the file as they are in the middle of the last write.
  const journal = lull.session.journal();
  journal.exec("UPDATE edits SET state = 'writing'; DELETE FROM undo_steps");
  journal
    .prepare("UPDATE changes SET copy = ? WHERE note_id = (SELECT id FROM notes WHERE path = 'Rules.md')")
    .run(Buffer.from(BOARD['Rules.md']));
  writeFileSync(lull.at('Rules.md'), damaged(lull.text('Rules.md'), BOARD['Rules.md']));
  expect(await lull.items()).toHaveLength(3);
  expect(contentsOf(lull.notes)).toEqual(before);
});

test('applying changes no word that a reader sees, and undo restores every byte', async () => {
  const piece = fc.constantFrom(
    ...['quorum', 'Quorums', 'gavel', 'Gavel', 'the', 'vote', 'é', '😀', '会议', '`quorum`', '*gavel*'],
    ...[
      '[[Else]]',
      '[gavel](x)',
      '$',
      '%%',
      '|',
      '.',
      '\\',
      '[',
      ']',
      '<b>',
      '\n',
      '\n\n',
      '\n- ',
      '\n# ',
      '\n```\n',
    ],
  );
  const note = fc.record({
    pieces: fc.array(fc.tuple(piece, fc.constantFrom(' ', ' ', ' ', '')), { minLength: 4, maxLength: 25 }),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    saved: fc.constantFrom(
      ['', 'utf-8'],
      ['\ufeff', 'utf-8'],
      ['\ufeff', 'utf-16le'],
      ['\ufeff', 'utf-16be'],
    ),
  });
  let applied = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(note, { minLength: 8, maxLength: 8 }), async (notes) => {
      const files = notes.map(({ pieces, lineEnd, saved: [mark, encoding] }, at) => [
        `Note ${at}.md`,
        encode(mark + pieces.flat().join('').replaceAll('\n', lineEnd), encoding),
      ]);
      const lull = tidying({ ...OBSIDIAN, ...QUORUM, ...GAVEL, ...Object.fromEntries(files) });
      const read = () =>
        withFolder(lull.session.context(), lull.notes, unwatched, ({ corpus: { graph, passagesOf } }) => ({
          links: graph.links.length,
          words: graph.notes.map((_, at) => passagesOf(at).map(({ text }) => text)),
        }));
      const [bytes, before, items] = [contentsOf(lull.notes), await read(), await lull.items()];
      fc.pre(items.length > 0);
      applied += (await lull.apply(items)).length;
      expect(await read()).toEqual({ ...before, links: before.links + items.length });
      await lull.call('undo', {});
      expect(contentsOf(lull.notes)).toEqual(bytes);
    }),
    { seed: 1, numRuns: 12 },
  );
  expect(applied).toBeGreaterThan(50);
});
