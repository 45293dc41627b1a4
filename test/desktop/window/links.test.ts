import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { unwatched } from '../../../app/contract/work.ts';
import { readFolder } from '../../../app/notes/read-folder.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf, scratchFolder } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { DIALECTS } from './support/dialects.ts';
import { homeFor, notebookWithMorning } from './support/notebook.ts';
import { startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

async function graphOf(root: string) {
  const reading = await readFolder(
    { root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
    unwatched,
  );
  const { dialect, notes, links } = reading.corpus.graph;
  reading.close();
  return { dialect, links: links.map(({ from, to }) => [notes[from]!.path, notes[to]!.path]) };
}

describe.skipIf(lacks('desktop'))('writing a link from the window', () => {
  const desktop = useDesktop({ panel: false });

  it('adds the line shown in each dialect, where it resolves, and undo restores every byte', async () => {
    const cases = Object.entries(DIALECTS).map(([dialect, each]) => ({
      ...each,
      dialect,
      root: scratchFolder(each.files),
    }));
    const home = homeFor(cases.map(({ root }) => root));
    for (const { root, notes } of cases)
      await seedJournal(home, ({ dream, show }) => show(dream([{ notes }])), root);
    const { button, press, see, preview } = await startReader(desktop, home);

    for (const { dialect, root, notes, line } of cases) {
      const before = contentsOf(root);
      await button('Promote').waitFor();
      expect.soft(await preview('p', 'Escape', 'a', 'e'), dialect).toBe(line);
      expect(contentsOf(root), dialect).toEqual(before);

      await press('Enter');
      await see(`Written in ${notes[0]}`);
      const after = contentsOf(root);
      const added = after[notes[0]]!.slice(before[notes[0]]!.length);
      expect(after, dialect).toEqual({ ...before, [notes[0]]: before[notes[0]] + added });
      expect.soft(added.trim(), dialect).toBe(line);
      expect(await graphOf(root)).toEqual({ dialect, links: expect.arrayContaining([notes]) });

      await press('u');
      await see(`Took the line out of ${notes[0]}`);
      expect(contentsOf(root), dialect).toEqual(before);
      await press('ArrowRight');
    }
  });

  it('never overwrites a note edited since the preview, and undoes after more edits and a restart', async () => {
    const { home, notes } = await notebookWithMorning();
    const file = join(notes, 'Seeds.md');
    const original = readFileSync(file, 'utf8');
    const first = await startReader(desktop, home);
    await first.button('Promote').click();
    await first.preview('Escape', 'b', 'e');

    appendFileSync(file, 'Typed after the preview.\n');
    await first.press('Enter');
    await first.see('Seeds.md has changed since the preview');
    expect(readFileSync(file, 'utf8')).toBe(`${original}Typed after the preview.\n`);

    await first.button('Link').click();
    await first.button('Link in Seeds').click();
    await first.button('At the end instead').click();
    await first.button('Write').click();
    await first.see('Written in Seeds.md');
    expect(readFileSync(file, 'utf8')).toBe(`${original}Typed after the preview.\n\nSee also [[Bread]]\n`);
    await first.app.quit();

    appendFileSync(file, 'Typed the next day.\n');
    const second = await startReader(desktop, home);
    await second.seeCard('Knots and Choir');
    await second.button('Undo').click();
    await second.seeCard('Bread and Seeds');
    expect(readFileSync(file, 'utf8').replace(/\n+/g, '\n')).toBe(
      `${original}Typed after the preview.\nTyped the next day.\n`,
    );
  });

  it('writes on every promotion once the user has asked for that, and shows the line', async () => {
    const { home, notes } = await notebookWithMorning();
    const before = contentsOf(notes);
    const { page, button, press, see, seeCard } = await startReader(desktop, home);
    await button('Settings').click();
    await page.getByRole('switch', { name: 'Write the link on every promotion' }).check();
    await button('Morning').click();
    await seeCard('Bread and Seeds');

    await press('p');
    await see('Written in Bread.md');
    await see('See also [[Seeds]]');
    expect(contentsOf(notes)['Bread.md']).toBe(`${before['Bread.md']}\nSee also [[Seeds]]\n`);

    // Undo waits for a write that is still under way, and takes out that one.
    await press('Enter', 'p', 'u');
    await see('Took the line out of Knots.md');
    expect(contentsOf(notes)['Knots.md']).toBe(before['Knots.md']);
  });
});
