import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../app/contract/dates.ts';
import { folderStatuses } from '../../app/journal/notes/folders.ts';
import { seedJournal } from '../desktop/window/support/seed.ts';
import { commandLine } from '../support/cli.ts';
import { startLull } from '../support/lull.ts';
import { backdate, scratchFolder } from '../support/scratch.ts';

const NOTES = {
  '.obsidian/app.json': '{}',
  'Bread.md': [
    'Learnt from [[Aunt]] one winter.',
    'The dough rests overnight.',
    'Ask [[Baker]] about rye.',
    '    as [[Cousin]] kneads it',
  ].join('\n\n'),
  'Seeds.md': 'The tray rests by the window.\n',
  'people/Aunt.md': 'She lives by the harbour.\n',
  'people/Cousin.md': 'He keeps bees.\n',
};

/** A card, and a folder that was read a moment ago. */
async function afterReading() {
  const notes = scratchFolder(NOTES);
  for (const folder of ['', 'people']) backdate(join(notes, folder), Date.now() - DAY_MS);
  const lull = startLull({ notes, settings: { excludeTags: ['private'] } });
  const [id] = await seedJournal(lull.home.root, ({ dream }) => dream([{ notes: ['Bread.md', 'Seeds.md'] }]));
  await lull.call('refresh');
  const page = async () =>
    JSON.stringify(await lull.call('readPages', { places: [{ folder: notes, path: 'Bread.md', line: 1 }] }));
  return {
    ...lull,
    id,
    page,
    append: (path: string, text: string) => appendFileSync(join(notes, path), text),
    readMs: () => folderStatuses(lull.session.journal(), [notes])[0].lastRead.atMs,
  };
}
type Lull = Awaited<ReturnType<typeof afterReading>>;

describe('a look at a few notes', () => {
  it('does not read the folder again, and gives what a reading would', async () => {
    const { call, id, page, readMs, home } = await afterReading();
    const look = async () => [
      await page(),
      await call('waysToWrite', { id }),
      await call('previewWrite', { id, way: 'beside' }),
      await call('previewWrite', { id, way: 'note' }),
    ];
    const before = readMs();
    const looked = await look();
    expect(readMs()).toBe(before);

    // After another process's reading, its own no longer serves.
    await commandLine(home.root).json('graph');
    const others = readMs();
    expect(await page()).toEqual(looked[0]);
    expect(readMs()).not.toBe(others);
    expect(await look()).toEqual(looked);
  });

  it.each<[string, string, (lull: Lull) => unknown]>([
    ['a tag in the note', 'dough', ({ append }) => append('Bread.md', '\n\n#private')],
    ['a tag in a note that it links to', 'winter', ({ append }) => append('people/Aunt.md', '#private')],
    [
      'a tag in a note that indented text names',
      'kneads',
      ({ append }) => append('people/Cousin.md', '#private'),
    ],
    ['a new note that it links to', 'rye', ({ append }) => append('people/Baker.md', '#private')],
    ['the settings', 'winter', ({ call }) => call('changeSettings', { exclude: ['people'] })],
    [
      '"never"',
      'dough',
      async ({ call, id }) =>
        call('never', { noteId: (await call('fragment', { id })).notes[0].id, scope: 'note' }),
    ],
    [
      'the vault’s settings',
      'winter',
      ({ notes }) => writeFileSync(join(notes, '.obsidian/app.json'), '{"userIgnoreFilters":["people/"]}'),
    ],
    ['deleting the note', 'dough', ({ notes }) => rmSync(join(notes, 'Bread.md'))],
  ])('withholds at once what is left out by %s', async (_, word, exclude) => {
    const lull = await afterReading();
    expect(await lull.page()).toContain(word);
    await exclude(lull);
    expect(await lull.page()).not.toContain(word);
  });

  it('drafts no quote about a note that has just been excluded', async () => {
    const { call, id, append } = await afterReading();
    const draft = async () => JSON.stringify(await call('previewWrite', { id, way: 'note' }));
    expect(await draft()).toContain('winter');
    append('people/Aunt.md', '#private');
    expect(await draft().catch(String)).not.toContain('winter');
  });

  it('maps no note that has just been excluded', async () => {
    const { call, id, append, readMs } = await afterReading();
    const map = async () => JSON.stringify(await call('surroundings', { limit: 1 }));
    await call('promote', { id });
    const before = readMs();
    expect([await map(), readMs()]).toEqual([expect.stringContaining('Aunt'), before]);
    append('people/Aunt.md', '#private');
    expect(await map()).not.toContain('Aunt');
  });

  it('sees a link that has just been typed', async () => {
    const { call, id, append } = await afterReading();
    append('Seeds.md', 'Like [[Bread]].\n');
    expect(await call('waysToWrite', { id })).toMatchObject({ isLinked: true, linkableIds: [] });
  });
});
