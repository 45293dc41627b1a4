import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../app/contract/dates.ts';
import { commandLine } from '../../support/cli.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf, scratchFolder } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { query } from '../support/journal.ts';
import { startWatchedReader } from './support/jobs.ts';
import { notebookWithMorning } from './support/notebook.ts';
import { comeBack, expectAccessible, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

const verdictsIn = (home: string) =>
  query(home, 'SELECT id, verdict, remark FROM fragments WHERE verdict IS NOT NULL ORDER BY id');

const changeSettings = (home: string, settings: object) =>
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ dailyCap: 0, ...settings }));

describe.skipIf(lacks('desktop'))('the card in view', () => {
  const desktop = useDesktop({ panel: false });

  it('stays when its pair is linked by hand, and its keys act on no other card', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    const { page, press, see, seeCard, cardName } = await startReader(desktop, home);
    await seeCard('Bread and Seeds');
    await press('j', 'd');
    await seeCard('Tides and Stove');

    appendFileSync(join(notes, 'Tides.md'), 'As with the [[Stove]].\n');
    const before = contentsOf(notes);
    await commandLine(home).json('dream');
    await see('You have linked these since');
    expect(await page.locator('.folio [aria-current=true]').getAttribute('aria-label')).toMatch(/^Card 3 /);
    await expectAccessible(page, 'a card that was linked');
    await press('p', 'b', 'a', 'u');
    expect(await cardName()).toBe('Tides and Stove');

    await press('Enter');
    await seeCard('Maps and Letters');
    await press('d');
    await expect.poll(() => verdictsIn(home), PATIENT).toMatchObject([{ id: ids[1] }, { id: ids[3] }]);
    expect(contentsOf(notes)).toEqual(before);
  });

  it('says what became of it, also if the user never turned to it', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    const lull = commandLine(home);
    const { press, see, seeCard, cardName } = await startReader(desktop, home);
    await seeCard('Bread and Seeds');
    await lull.json('dismiss', ids[0]!);
    await see('Dismissed.');
    expect(await cardName()).toBe('Bread and Seeds');

    await press('Enter');
    rmSync(join(notes, 'Choir.md'));
    await lull.json('log');
    await see('One of its notes is gone');
    expect(await cardName()).toBe('Knots and Choir');

    await press('Enter');
    query(home, `UPDATE fragments SET retired = 'faded' WHERE id = ${ids[2]}`);
    await see('No longer strong enough for a morning');
    expect(await cardName()).toBe('Tides and Stove');
    await press('k');
    await seeCard('Bread and Seeds');
  });

  it('shows today’s wording of an edited passage, and says when one is gone', async () => {
    const { home, notes } = await notebookWithMorning();
    const { page, see, seeCard } = await startReader(desktop, home);
    await seeCard('Bread and Seeds');
    writeFileSync(join(notes, 'Bread.md'), 'The dough asks for endless patience, and for [[Warmth]].\n');
    writeFileSync(join(notes, 'Seeds.md'), 'Nothing has come up this year.\n');
    await commandLine(home).json('log');
    await see('This passage is gone from the note');
    await see('endless patience');
    expect(await page.locator('.card').textContent()).not.toContain('Parsley');
    await expectAccessible(page, 'a card whose passage is gone');
  });

  it('keeps its place and none of its words when a note is excluded, with a form or a dialog open', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    const { page, press, see, seeCard } = await startReader(desktop, home);
    const exclude = async (...exclude: string[]) => {
      changeSettings(home, { notes: [notes], exclude });
      await see('This card is left out');
    };
    await seeCard('Bread and Seeds');
    await press('c');
    await page.keyboard.type('slow');
    await exclude('Seeds.md');
    expect(await page.content()).not.toMatch(/Bread|Seeds|Warmth|patience/);
    await expectAccessible(page, 'a card that is left out');
    await page.keyboard.type(' and dull\npd');
    expect(await page.getByRole('textbox').inputValue()).toBe('slow and dullpd');

    await press('Escape', 'Enter');
    await seeCard('Knots and Choir');
    await press('n');
    await exclude('Seeds.md', 'Choir.md');
    expect(await page.content()).not.toMatch(/Knots|Choir|strain/);
    await press('1', '2', 'd', 'Escape', 'p', 'j');
    await seeCard('Tides and Stove');
    await press('d');
    await expect
      .poll(() => verdictsIn(home), PATIENT)
      .toMatchObject([{ id: ids[0], remark: null }, { id: ids[2] }]);
    expect(query(home, 'SELECT kind FROM undo_steps')).toEqual([{ kind: 'verdict' }, { kind: 'verdict' }]);
  });

  it('keeps a line that is being typed for the card that it was begun on', async () => {
    const { home, ids } = await notebookWithMorning();
    const { page, press, see, seeCard } = await startReader(desktop, home);
    await seeCard('Bread and Seeds');
    await press('c');
    await page.keyboard.type('both');
    await commandLine(home).json('dismiss', ids[0]!);
    await see('Dismissed.');
    await page.keyboard.type(' plod\n');
    await expect
      .poll(() => verdictsIn(home), PATIENT)
      .toEqual([{ id: ids[0], verdict: 'promoted', remark: 'both plod' }]);
  });

  it('is not turned by slow work that ends after the user has moved on', async () => {
    const { home, notes } = await notebookWithMorning();
    const { press, see, seeCard, seeOffer, preview, cardName, jobs } = await startWatchedReader(
      desktop,
      home,
    );
    async function goOnDuring(key: string, message: string) {
      await jobs.hold();
      await press(key, 'j');
      await jobs.untilHeld();
      await jobs.release();
      await see(message);
      expect(await cardName()).toBe('Knots and Choir');
      await press('k');
    }
    await seeCard('Bread and Seeds');
    await press('p');
    await seeOffer();
    await preview('Escape', 'a');
    appendFileSync(join(notes, 'Bread.md'), 'Typed after the preview.\n');
    await goOnDuring('Enter', 'has changed since the preview');

    await seeOffer();
    await preview('a');
    await press('Enter');
    await see('Written in Bread.md');
    await goOnDuring('u', 'Took the line out');
  });

  it('is the end page until the user leaves that, though a card arrives', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    const lull = commandLine(home);
    for (const id of ids.slice(0, 5)) await lull.json('dismiss', id);
    await seedJournal(home, ({ dream }) => dream([{ notes: ['Warmth.md', 'Bees.md'] }]));
    const { page, button, press, see } = await startReader(desktop, home);
    await see('That is all for this morning');

    await lull.json('undo');
    await see('One card is still waiting');
    await press('p', 'd');
    expect(await button('Show more').isEnabled()).toBe(true);

    changeSettings(home, { notes: [notes], exclude: ['**'] });
    await page.locator('.folio-mark').first().waitFor({ state: 'detached' });
    changeSettings(home, { notes: [notes] });
    await see('still waiting');
    expect(await page.locator('article').count()).toBe(0);
    expect(verdictsIn(home)).toHaveLength(4);
  });

  it('outlasts an unplugged folder, malformed settings and a morning that has become empty', async () => {
    const { home, notes } = await notebookWithMorning();
    const reader = await startReader(desktop, home);
    const { page, press, see, seeCard, cardName } = reader;
    await seeCard('Bread and Seeds');
    await press('j');

    const away = join(scratchFolder(), 'away');
    renameSync(notes, away);
    await comeBack(reader);
    await see(notes);
    expect(await cardName()).toBe('Knots and Choir');
    renameSync(away, notes);

    writeFileSync(join(home, 'settings.json'), '{');
    await see('is not valid JSON');
    await press('d');
    changeSettings(home, { notes: [notes] });
    await page.locator('article').waitFor();
    expect(await cardName()).toBe('Knots and Choir');

    changeSettings(home, { notes: [] });
    await see('This card is left out');
    await press('Enter');
    await see('Let your notes dream');
    expect(verdictsIn(home)).toEqual([]);
  });

  it('stays past midnight, and leads on to the new morning', async () => {
    const { home, ids } = await notebookWithMorning();
    const yesterdayMs = new Date().setHours(12) - DAY_MS;
    await seedJournal(home, ({ show }) => show([ids[5]!], yesterdayMs));
    const { app, page, press, see, seeCard, cardName } = await startReader(desktop, home);
    async function passMidnight() {
      await page.clock.setFixedTime(yesterdayMs);
      await page.reload();
      await seeCard('Rust and Bees');
      await page.clock.setFixedTime(Date.now());
    }

    await passMidnight();
    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0]!.webContents.send('lull:event', { type: 'show', page: 'morning' }),
    );
    await seeCard('Bread and Seeds');

    await passMidnight();
    await page.mouse.move(300, 300);
    await see('This is the morning of');
    await expectAccessible(page, 'a morning that is past');
    expect(await cardName()).toBe('Rust and Bees');
    await press('d', 'Enter');
    await seeCard('Bread and Seeds');
    await expect.poll(() => verdictsIn(home), PATIENT).toMatchObject([{ id: ids[5] }]);
  });

  it('stays in its dialog when the list behind it lets it go', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    const lull = commandLine(home);
    await lull.json('promote', ids[0]!);
    const { page, button, press, see, seeOffer, cardName } = await startReader(desktop, home);
    const rows = page.locator('.fragments button');
    const open = (name: string) => rows.filter({ hasText: name }).click();

    await button('Looking back').click();
    await open('Tides');
    appendFileSync(join(notes, 'Tides.md'), 'As with the [[Stove]].\n');
    await lull.json('log');
    await see('You have linked these since');
    expect(await cardName()).toBe('Tides and Stove');
    await press('Escape');

    await button('Promoted').click();
    await open('Bread');
    await lull.json('undo');
    await see('Nothing promoted yet');
    await press('p');
    await seeOffer();
    expect(verdictsIn(home)).toMatchObject([{ id: ids[0] }]);
    await press('Escape', 'Escape');

    await button('Map').click();
    await button('Seeds').press('Enter');
    await open('Bread');
    changeSettings(home, { notes: [notes], exclude: ['Seeds.md'] });
    await see('This card is left out');
    await see('Nothing promoted yet');
    expect(await page.content()).not.toMatch(/Bread|Seeds|patience/);
    // The map's own dialog has closed beneath this one, whose keys must still work.
    changeSettings(home, { notes: [notes] });
    await seeOffer();
    await press('u');
    await see('Took back the verdict');
  });
});
