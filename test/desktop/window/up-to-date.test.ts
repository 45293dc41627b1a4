import { once } from 'node:events';
import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { commandLine } from '../../support/cli.ts';
import { lacks } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { call, spawnApp } from '../support/app.ts';
import { useDesktop } from '../support/fixtures.ts';
import { query } from '../support/journal.ts';
import { until } from '../support/wait.ts';
import { startWatchedReader } from './support/jobs.ts';
import { notebookWithMorning } from './support/notebook.ts';
import { comeBack, expectAccessible, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

const optOut = (notes: string, path: string) =>
  writeFileSync(join(notes, path), '---\nlull: false\n---\nMine.\n');

describe.skipIf(lacks('desktop'))('keeping the window up to date', () => {
  const desktop = useDesktop({ panel: false });

  it('shows what the command line does during a job of the window, and starts no job for it', async () => {
    const { home, ids } = await notebookWithMorning();
    const lull = commandLine(home);
    const { page, press, seeCard, seeOffer, jobs } = await startWatchedReader(desktop, home);
    async function dismissOutside(index: number) {
      await lull.json('dismiss', ids[index]!);
      await page.locator(`[aria-label="Card ${index + 1} of 5"][aria-description=Dismissed]`).waitFor();
    }
    await seeCard('Bread and Seeds');
    await jobs.hold();
    await press('p');
    await jobs.untilHeld();
    await dismissOutside(1);
    await jobs.release();
    await seeOffer();
    const started = await jobs.started();

    // Each of these tells the window of a change, and so gives it a chance to start a loop.
    for (const index of [2, 3, 4]) await dismissOutside(index);
    expect(await jobs.started()).toEqual(started);
  });

  it('gives a free place to a pair that was found during a job of the window', async () => {
    const { home, notes } = await notebookWithMorning({ morningSize: 7 });
    const { button, press, jobs } = await startWatchedReader(desktop, home);
    await button('Card 6 of 6').waitFor();
    await jobs.hold();
    await press('p');
    await jobs.untilHeld();
    writeFileSync(join(notes, 'Ink.md'), 'Shake it first.\n');
    await seedJournal(home, ({ dream }) => dream([{ notes: ['Warmth.md', 'Ink.md'] }]));
    await jobs.release();
    await button('Card 7 of 7').waitFor();
  });

  it('reads the notes when the user comes back, on any page', async () => {
    const { home, notes } = await notebookWithMorning();
    const reader = await startReader(desktop, home);
    const { page, button, press, see, seeCard, seeOffer } = reader;
    await seeCard('Bread and Seeds');
    await press('p');
    await seeOffer();
    appendFileSync(join(notes, 'Bread.md'), 'As with [[Seeds]].\n');
    await comeBack(reader);
    await see('You have linked these already');
    expect(await button('Link').count()).toBe(0);
    expect(await page.getByRole('alert').count()).toBe(0);

    await press('Escape', '/');
    await page.keyboard.type('bowline');
    await see('A bowline holds');
    optOut(notes, 'Knots.md');
    await comeBack(reader);
    await see('No note answers that');
    await see('No card holds those words');

    await button('Status').click();
    await see('12 notes');
    optOut(notes, 'Maps.md');
    await comeBack(reader);
    await see('11 notes');
  });

  it('reads the notes when it is restored from the taskbar', async () => {
    const { home, notes } = await notebookWithMorning({ morningSize: 6 });
    // Without Playwright, under which a minimised page keeps the focus.
    const app = spawnApp(desktop, { home });
    const exited = once(app, 'exit');
    onTestFinished(async () => void (app.kill(), await exited));
    await until('the first read', () => query(home, 'SELECT 1 FROM showings').length === 6);

    const window = await desktop.xdotool('getactivewindow');
    await desktop.xdotool('windowminimize', '--sync', window);
    optOut(notes, 'Bread.md');
    await desktop.xdotool('windowactivate', '--sync', window);
    await until('the next read', () => query(home, 'SELECT 1 FROM hidden_notes').length);
  });

  it('keeps one read waiting, however often the user comes back during another', async () => {
    const { home } = await notebookWithMorning();
    const reader = await startWatchedReader(desktop, home);
    const { page, seeCard, jobs } = reader;
    await seeCard('Bread and Seeds');
    await jobs.hold();
    for (let times = 0; times < 4; times++) await comeBack(reader);
    await jobs.release();
    const reads = async () => (await jobs.started()).filter((name) => name === 'refresh');
    await expect.poll(reads, PATIENT).toHaveLength(2);

    // A dream takes its turn with the reads, so a third would have started before the second dream.
    for (let times = 0; times < 2; times++) await call(page, 'dream', { trigger: 'asked' });
    expect(await reads()).toHaveLength(2);
  });

  it('shows no stored words until the notes have been read, nor if the reading was stopped', async () => {
    const { home, notes } = await notebookWithMorning();
    optOut(notes, 'Bread.md');
    const { page, button, see, seeCard, jobs } = await startWatchedReader(desktop, home, { isHolding: true });
    await page.evaluate(() => {
      const note = () => /Bread|dough/.test(document.body.innerHTML) && (document.title = 'Shown');
      note();
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    });
    await see('Gathering this morning');
    await jobs.untilHeld();
    await button('Looking back').click();
    await see('Reading your notes');
    await expectAccessible(page, 'a page that waits for the notes');

    await call(page, 'stopWork');
    await see('Your notes were not read');
    await jobs.release();
    await button('Try again').click();
    await see('A far pair');
    await button('Morning').click();
    await seeCard('Knots and Choir');
    expect(await page.title()).toBe('Lull');
  });

  it('shows the stored morning of a folder that is unavailable', async () => {
    const { home, notes } = await notebookWithMorning();
    renameSync(notes, join(scratchFolder(), 'away'));
    const { page, see } = await startReader(desktop, home);
    await see('The dough asks for');
    // Not before the attempt to read it.
    expect(query(home, 'SELECT 1 FROM folders WHERE problem IS NOT NULL')).toHaveLength(1);
    await page.getByRole('alert').getByText(notes).waitFor();
  });
});
