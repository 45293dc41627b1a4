import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../app/contract/dates.ts';
import { addNotice } from '../../../app/journal/upkeep/status.ts';
import { lacks } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { call } from '../support/app.ts';
import { useDesktop } from '../support/fixtures.ts';
import { notebookWithMorning } from './support/notebook.ts';
import { answerDialogsWith, expectAccessible, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

describe.skipIf(lacks('desktop'))('the other pages', () => {
  const desktop = useDesktop({ panel: false });

  it('look back: calendar, search, promoted, map and export', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    await seedJournal(home, ({ show }) => {
      show([ids[5]!], Date.now() - 400 * DAY_MS);
    });
    const { app, page, button, press, see, seeCard, seeOffer } = await startReader(desktop, home);
    const row = (name: RegExp) => page.locator('.fragments').getByRole('button', { name });

    await button('Looking back').click();
    await row(/Bread & Seeds/).waitFor();
    await expectAccessible(page, 'the calendar');
    await button('Promoted').click();
    await see('Nothing promoted yet');
    await expectAccessible(page, 'nothing promoted');
    // No model is set.
    expect(await button('Diary').or(button('Last night')).count()).toBe(0);

    await button('Calendar').click();
    await button('Previous year').click();
    await button('Previous year').click();
    await page.locator('.days button:enabled').click();
    await row(/Rust & Bees/).click();
    await press('p');
    await seeOffer();
    await expectAccessible(page, 'a past card');

    await press('Escape', 'Escape', '/');
    await page.keyboard.type('parsley');
    await row(/Bread & Seeds.*Parsley takes/).waitFor();
    expect(await row(/./).count()).toBe(1);
    await expectAccessible(page, 'search');
    await page.keyboard.type('zzz');
    await see('No card holds those words');

    await button('Promoted').click();
    await row(/Rust & Bees/).waitFor();
    await expectAccessible(page, 'the promoted list');
    const exported = join(scratchFolder(), 'export.json');
    await answerDialogsWith(app, exported);
    await button('Export JSON…').click();
    await see('Saved as');
    expect(readFileSync(exported, 'utf8')).toContain('Oil the blade');

    await button('Map').click();
    await button('Bees').waitFor();
    await expectAccessible(page, 'the map');
    await button('Bees').press('Enter');
    await row(/Rust & Bees/).click();
    await seeCard('Rust and Bees');

    // The real call would start an editor.
    const opened = await app.electron.evaluateHandle(({ app, shell }) => {
      const files: string[] = [];
      app.getApplicationNameForProtocol = () => '';
      shell.openPath = async (file) => (files.push(file), '');
      return files;
    });
    await press('2');
    await expect.poll(() => opened.jsonValue(), PATIENT).toEqual([join(notes, 'Bees.md')]);
  });

  it('settings and status do what they say', async () => {
    const { home, notes } = await notebookWithMorning();
    writeFileSync(join(notes, 'Diary.md'), '---\nlull: false\n---\nMine.\n');
    await seedJournal(home, ({ journal }) => addNotice(journal, 'The journal was restored.', Date.now()));
    const { app, page, button, press, see, seeCard, stored } = await startReader(desktop, home);
    const saved = () => JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'));

    await see('The journal was restored.');
    await button('Got it').click();
    await seeCard('Bread and Seeds');
    await press('p', 'Enter', 'n', '1');
    await button('Settings').click();
    await see('1 promoted of 1');
    await button('Allow Knots.md').waitFor();
    await expectAccessible(page, 'the settings');
    await button('Allow Knots.md').click();

    await button('2 skipped').click();
    await see('Diary.md');
    await expectAccessible(page, 'what was skipped');
    await press('Escape');

    const size = page.getByLabel('Cards in a morning');
    await size.fill('0');
    await press('Enter');
    await see('greater than or equal to 1');
    await size.fill('7');
    await press('Tab');
    await expect.poll(saved, PATIENT).toMatchObject({ morningSize: 7 });

    await page.getByLabel('Exclude paths').fill('Private/**');
    await press('Enter');
    await expect.poll(async () => JSON.stringify(await stored()), PATIENT).not.toContain('Sleep');
    await button('Forget…').click();
    await expectAccessible(page, 'a confirmation');
    await see('1 card, 0 verdicts and 0 dreams from excluded notes: Private/');
    await button('Forget').click();
    await see('deleted 1 card');
    await button('Reset…').click();
    await button('Reset').click();
    await see('learns from 0 verdicts');

    const copies = scratchFolder();
    await answerDialogsWith(app, copies);
    await button('Choose…').click();
    await expect.poll(() => readdirSync(copies), PATIENT).toHaveLength(1);

    await button('Status').click();
    await button('Pause until I resume').click();
    await see('Lull is paused');
    await button('Dream now').click();
    await see('Lull dreamt');
    await expectAccessible(page, 'the status');
    await button('Resume').click();
    await button('Pause for an hour').waitFor();
    expect(await call(page, 'status')).toMatchObject({ pause: null, notices: [] });

    const closed = app.electron.waitForEvent('close');
    // The page may be gone before the driver has seen its click end.
    await Promise.allSettled([button('Quit Lull').click()]);
    await closed;
  });
});
