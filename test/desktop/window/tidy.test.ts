import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacks } from '../../support/needs.ts';
import { contentsOf, scratchFolder } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { homeFor } from './support/notebook.ts';
import { expectAccessible, PATIENT, startReader } from './support/reader.ts';

const NOTES = {
  '.obsidian/app.json': '{}',
  'quorum.md': 'More than half of the members must be present.\n',
  'Gavel.md': 'A small hammer of hardwood.\n',
  'Minutes.md': 'The chair asked for a quorum, and struck the gavel.\n\nSee [[Agenda]].\n',
  'Rules.md': 'Nothing is decided without a quorum.\n\nKeep to the [[Agenda]].\n',
  'Rule.md': 'Speak in turn.\n',
};

describe.skipIf(lacks('desktop'))('the Tidy page', () => {
  const desktop = useDesktop({ panel: false });

  it('selects, previews, applies, dismisses and undoes by keyboard', async () => {
    const notes = scratchFolder(NOTES);
    const before = contentsOf(notes);
    const { page, button, press, see } = await startReader(desktop, homeFor([notes]));
    const rows = page.locator('.tidy li');
    const seeRows = (count: number) => expect.poll(() => rows.count(), PATIENT).toBe(count);
    await button('Tidy').press('Enter');
    await seeRows(3);
    await expectAccessible(page, 'the list');

    await press('x', 'ArrowDown', 'x', 'Enter');
    await see(/^2 changes in/);
    await expectAccessible(page, 'the preview');
    expect(contentsOf(notes)).toEqual(before);
    await press('Escape', 'a', 'Enter');
    await see('3 changes in 2 notes');
    await press('Enter');
    await see('No mentions');
    expect(readFileSync(join(notes, 'Minutes.md'), 'utf8')).toContain(
      'a [[quorum]], and struck the [[Gavel|gavel]].',
    );
    await press('u');
    await seeRows(3);
    expect(contentsOf(notes)).toEqual(before);

    await press('d');
    await seeRows(2);
    await press('u');
    await seeRows(3);

    await press('a', 'Enter');
    writeFileSync(join(notes, 'Rules.md'), 'Rewritten meanwhile.\n\nKeep to the [[Agenda]].\n');
    await press('Enter');
    await see(/Nothing was changed/);
    await seeRows(2);
    expect(readFileSync(join(notes, 'Minutes.md'), 'utf8')).toBe(NOTES['Minutes.md']);

    await press('ArrowRight');
    await see(/“Rule” and “Rules” have the same name/);
    await press('Space');
    await see('Speak in turn.');
    await press('Space');
    await press('ArrowRight');
    await see('2 notes link to “Agenda”.');
  });
});
