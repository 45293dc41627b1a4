import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startLull } from '../support/lull.ts';
import { scratchFolder } from '../support/scratch.ts';

function folderOf(files: Record<string, string | Buffer>, settings = {}) {
  const notes = scratchFolder(files);
  const lull = startLull({ notes, settings });
  const open = async (path: string, more = {}) =>
    (await lull.call('readPages', { places: [{ folder: notes, path, line: 1, ...more }] }))[0];
  return { notes, lull, open };
}

const GARDEN = `# Garden

Sow **early, but _not_ too** early, as [[Frost|the frost]] says. %% A comment. %%

## Jobs
- [x] Dig \`bed 2\`
    1. Sieve ~~twice~~
- Water #daily

> Patience.

| Bed | Crop |
|---|---|
| 2 | **Leeks** |

\`\`\`sh
water --all
\`\`\`

$$
x^2
$$

![The beds](https://example.com/beds.png)
`;

test('a note is laid out as text, with its headings, lists, emphasis, links and code', async () => {
  const { page } = await folderOf({ 'Garden.md': GARDEN, 'Frost.md': 'Late.\n' }).open('Garden.md');
  const outline = page.blocks.map(({ kind, depth, bullet, isQuoted, text, spans }) => [
    [kind, depth, bullet, isQuoted && 'quoted'].filter(Boolean).join(' '),
    text,
    ...spans.map(({ style, start, end, to }) => `${to?.path ?? style}: ${text.slice(start, end)}`),
  ]);
  expect(outline).toEqual([
    [
      'prose',
      'Sow early, but not too early, as the frost says.',
      'Frost.md: the frost',
      'emphasis: not',
      'strong: early, but not too',
    ],
    ['heading 2', 'Jobs'],
    ['prose 1 ☑', 'Dig bed 2', 'code: bed 2'],
    ['prose 2 1.', 'Sieve twice', 'struck: twice'],
    ['prose 1 •', 'Water #daily', 'reference: #daily'],
    ['prose quoted', 'Patience.'],
    ['row', 'Bed · Crop'],
    ['row', '2 · Leeks', 'strong: Leeks'],
    ['code', 'water --all'],
    ['formula', '\nx^2\n'],
    ['picture', ''],
  ]);
});

test('a note reads the same however it was saved', async () => {
  const windows = `\ufeff${GARDEN.trimEnd().replaceAll('\n', '\r\n')}`;
  const { open } = folderOf({ 'a.md': GARDEN, 'b.md': windows, 'c.md': Buffer.from(windows, 'utf16le') });
  const { blocks } = (await open('a.md')).page;
  for (const path of ['b.md', 'c.md']) expect((await open(path)).page.blocks).toEqual(blocks);
});

test('secrets stay masked, in code too', async () => {
  const secret = 'Xk29fLq8Zr71mPw4';
  const { page } = await folderOf({
    'Server.md': `password: ${secret}\n\n\`\`\`\nlogin ${secret}\n\`\`\`\n`,
  }).open('Server.md');
  expect(page.blocks.map(({ text }) => text)).toEqual(['password: •••', 'login •••']);
});

test('what is about an excluded note is withheld, as soon as that is excluded', async () => {
  const { notes, open } = folderOf(
    {
      'Week.md':
        '- Saw [[Doctor]]\n  - Bad knee\n\n    ```\n    dose 5\n    ```\n- Bought leeks\n\nLater.\n\n    Ask [[Doctor]] about pills\n',
      'Doctor.md': 'On Tuesdays.\n',
    },
    { excludeTags: ['private'] },
  );
  expect(JSON.stringify(await open('Week.md'))).toMatch(/knee.*dose.*pills/);

  writeFileSync(join(notes, 'Doctor.md'), 'On Tuesdays. #private\n');
  const { page } = await open('Week.md');
  expect(page.blocks.map(({ kind, text }) => text || kind)).toEqual([
    'withheld',
    'Bought leeks',
    'Later.',
    'withheld',
  ]);
  expect(await open('Doctor.md')).toEqual({ note: null, refusal: 'This note is gone, or left out.' });
});

test('only notes of the chosen folders open', async () => {
  const { open } = folderOf({ 'a.md': 'Here.\n', '.hidden/b.md': 'Hidden.\n' });
  const folder = scratchFolder({ 'a.md': 'Elsewhere.\n' });
  for (const opened of [await open('a.md', { folder }), await open('.hidden/b.md'), await open('../a.md')])
    expect(opened).toEqual({ note: null, refusal: expect.any(String) });
});

test('a note is followed through a rename, and not taken for one that has its path', async () => {
  const { notes, open } = folderOf({ 'a.md': 'The dough asks for patience and warmth.\n', 'z.md': 'Z.\n' });
  const { id } = (await open('a.md')).note;
  renameSync(join(notes, 'a.md'), join(notes, 'b.md'));
  expect((await open('a.md', { id })).note).toMatchObject({ id, path: 'b.md' });
  rmSync(join(notes, 'b.md'));
  await open('z.md');
  writeFileSync(join(notes, 'b.md'), 'Ferries leave on the hour.\n');
  expect((await open('b.md', { id })).note).toBeNull();
});

test('a long note opens round the line, and a huge one is refused', async () => {
  const items = (count: number) => Array.from({ length: count }, (_, at) => `- Item ${at + 1}\n`).join('');
  const { open } = folderOf({ 'Long.md': items(3000), 'Huge.md': 'word '.repeat(220_000) });
  const { page } = await open('Long.md', { line: 1500 });
  expect(page).toMatchObject({ hasMoreBefore: true, hasMoreAfter: true });
  expect([page.blocks[0].text, page.blocks.at(-1).text]).toEqual(['Item 1100', 'Item 1900']);
  expect(await open('Huge.md')).toMatchObject({
    note: { path: 'Huge.md' },
    refusal: expect.stringContaining('too long'),
  });
});
