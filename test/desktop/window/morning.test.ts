import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { saveOpinion } from '../../../app/journal/sleep/opinions.ts';
import { LULL_MARK } from '../../../app/notes/files/not-memory.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { notebookWithMorning } from './support/notebook.ts';
import { expectAccessible, overflowOf, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

describe.skipIf(lacks('desktop'))('the morning', () => {
  const desktop = useDesktop({ panel: false });

  it('is read from first card to last by keyboard, and changes no note', async () => {
    const { home, notes } = await notebookWithMorning();
    const before = contentsOf(notes);
    const { page, press, see, seeCard, seeOffer, stored } = await startReader(desktop, home);

    await seeCard('Bread and Seeds');
    expect(await page.locator('article mark').allTextContents()).toEqual(['patience', 'patience']);
    expect(await page.locator('article').textContent()).toMatch(/Warmth.*Far apart/);
    expect(await overflowOf(page)).toEqual({ across: 0, down: 0 });
    await expectAccessible(page, 'a card');

    await press('?');
    await expectAccessible(page, 'the keys');
    // A key pressed over a dialog is not for the card behind it.
    await press('d', 'Escape', 'i');
    await see('0.50');
    await expectAccessible(page, 'the details');
    await press('Escape', 'c');
    await expectAccessible(page, 'a line being typed');
    await page.keyboard.type('dough and seed, plod on? u');
    await press('Enter');
    await seeOffer();
    await expectAccessible(page, 'the offer of a link');

    await press('Enter');
    await seeCard('Knots and Choir');
    await press('ArrowRight', 'ArrowRight', 'k');
    await seeCard('Tides and Stove');
    await press('ArrowLeft', 'o', 'x', 'u');
    await seeCard('Tides and Stove');
    await press('d', 'l');
    await seeCard('Sleep and Dog');
    await press('n');
    await expectAccessible(page, 'never');
    await press('3');
    await see('Lull will leave that folder out');
    await press('Control+z');
    await seeCard('Sleep and Dog');
    await press('p', 'Enter');

    await see('That is all for this morning');
    await see('Two promoted, two dismissed, one put off until tomorrow.');
    await expectAccessible(page, 'the end');
    await press('m');
    await seeCard('Rust and Bees');
    await press('x');
    await see('No other pair is good enough yet');

    await expect.poll(stored, PATIENT).toMatchObject({
      fragments: [
        { verdict: 'promoted', remark: 'dough and seed, plod on? u', written: null },
        { verdict: 'dismissed', dismissedAs: 'obvious' },
        { verdict: 'dismissed', dismissedAs: null },
        { verdict: null },
        { verdict: 'promoted', remark: null },
        { verdict: 'dismissed', dismissedAs: 'unrelated' },
      ],
      laterIds: [4],
    });
    expect(contentsOf(notes)).toEqual(before);
  });

  it('judges one card for a held key or a double click, on any keyboard layout', async () => {
    const { home } = await notebookWithMorning();
    const { page, button, press, seeCard, stored } = await startReader(desktop, home);
    await seeCard('Bread and Seeds');

    // Each further `down` without an `up` is a repeat.
    for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('d');
    await page.keyboard.up('d');
    await seeCard('Knots and Choir');
    await button('Dismiss').dblclick();
    await seeCard('Tides and Stove');
    await press('Control+d', 'Alt+d');
    await page.locator('article').dispatchEvent('keydown', { key: 'з', code: 'KeyP' });

    const verdicts = async () => (await stored()).fragments.map(({ verdict }) => verdict);
    await expect.poll(verdicts, PATIENT).toEqual(['dismissed', 'dismissed', 'promoted', null, null]);
  });

  it('marks what a model wrote, and saves an idea as a note that undo removes', async () => {
    const { home, notes, ids } = await notebookWithMorning({ modelMayCull: true });
    await seedJournal(home, ({ journal, idea, show }) => {
      saveOpinion(journal, ids[0]!, { model: 'a-small-model', keep: true, sentence: 'Both grow slowly.' });
      saveOpinion(journal, ids[5]!, { model: 'a-small-model', keep: false, sentence: 'Only a season.' });
      const text = 'What if the stove keeps tide time';
      show([idea({ kind: 'hypothesis', text, marker: 'anxiety' }, ['Tides.md', 'Stove.md'])]);
    });
    const before = contentsOf(notes);
    const { page, button, press, see, seeCard, stored } = await startReader(desktop, home);

    await see(/The model’s reading\s*Both grow slowly/);
    await press('d', 'd', 'd', 'd', 'd');
    await seeCard('A hypothesis from Tides and Stove');
    await see('written by a model');
    await see('Flagged as a worry');
    await expectAccessible(page, 'an idea');

    await press('p');
    await button('New note').click();
    const draft = await page.locator('dialog pre').textContent();
    await expectAccessible(page, 'the draft of a note');
    expect(contentsOf(notes)).toEqual(before);
    await press('Enter');
    await see('Written in What if the stove keeps tide time.md');
    expect(readFileSync(join(notes, 'What if the stove keeps tide time.md'), 'utf8')).toBe(draft);
    expect(draft).toContain(LULL_MARK);
    await press('u');
    await see('Removed the note');
    expect(contentsOf(notes)).toEqual(before);

    await button('Next').click();
    await button('1 more pair that the model set aside').click();
    await page.getByRole('button', { name: /Rust.*Only a season/ }).click();
    await press('x');
    await expect.poll(async () => (await stored()).culled, PATIENT).toEqual([]);
  });
});
