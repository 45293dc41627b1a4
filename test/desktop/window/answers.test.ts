import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../app/contract/dates.ts';
import { backdateAll, ON_GLUE, ON_NOTHING, QUESTION } from '../../answers/support.ts';
import { commandLine } from '../../support/cli.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf } from '../../support/scratch.ts';
import { makeHome, QUICK, startApp, useDesktop } from '../support/fixtures.ts';
import { dreamsDone, episodesIn } from '../support/journal.ts';
import { expectAccessible, overflowOf, readerOf } from './support/reader.ts';

/** The sample notes, written long ago, with yesterday's morning opened. */
async function sinceYesterday(settings: Record<string, unknown>) {
  const { home, notes } = makeHome(settings);
  backdateAll(notes, 250);
  const { env, json } = commandLine(home);
  const clock = new URL('../../support/shifted-clock.js', import.meta.url);
  Object.assign(env, { NODE_OPTIONS: `--import ${clock}`, CLOCK_SHIFT_MS: String(-DAY_MS) });
  await json('log');
  return { home, notes };
}

describe.skipIf(lacks('desktop'))('answers', () => {
  const desktop = useDesktop();

  it('open the morning after a note was written, and become a new note, all by keyboard', async () => {
    const { home, notes } = await sinceYesterday({ ...QUICK, dailyCap: 1 });
    appendFileSync(join(notes, 'Violin.md'), `${ON_NOTHING}\n\n${ON_GLUE}\n`);
    const before = contentsOf(notes);
    const app = await startApp(desktop, { home, hidden: true });
    await dreamsDone(home);
    expect(episodesIn(home)).toMatchObject([{ trigger: 'idle' }]);

    const { page, button, press, see, seeCard } = await readerOf(app, await app.openWindow());
    await seeCard('Violin and Hide glue');
    expect(await page.locator('article').textContent()).toMatch(
      /You wrote.*violin’s neck.*8 months earlier.*steam/,
    );
    expect(await overflowOf(page)).toEqual({ across: 0, down: 0 });
    await expectAccessible(page, 'an answer to new writing');
    await press('Space');
    await see('Good manners towards someone not yet born');
    await press('Escape', 'p');
    await page.keyboard.type('Choose the weaker bond');
    await press('Enter');
    await button('New note').waitFor();
    await press('s');
    await page.locator('dialog').getByText('[[Hide glue]]').waitFor();
    expect(contentsOf(notes)).toEqual(before);
    await press('Enter');

    await see('Written in');
    const [added, ...others] = Object.keys(contentsOf(notes)).filter((path) => !(path in before));
    expect(others).toEqual([]);
    const text = readFileSync(join(notes, added!), 'utf8');
    for (const part of [
      'Choose the weaker bond',
      ON_GLUE,
      'A little steam and',
      '[[Violin]]',
      '[[Hide glue]]',
    ])
      expect(text).toContain(part);
    expect(contentsOf(notes)).toMatchObject(before);
  });

  it('come to a question that is left from the tray, and at once from the search', async () => {
    const { home, notes } = await sinceYesterday({ dailyCap: 0 });
    const app = await startApp(desktop, { home, hidden: true });
    await desktop.useTrayMenu('Down', 'Down', 'Down', 'Down', 'Return');
    const { page, button, press, see, seeCard } = await readerOf(app, await app.window());
    await page.getByRole('textbox', { name: 'Your question' }).waitFor();
    await page.keyboard.type(QUESTION);
    await press('Enter');
    await see('Waits for the next morning');
    await expectAccessible(page, 'the questions');

    await button('Morning').click();
    await seeCard(`Your question: ${QUESTION}`);
    await see('It assumes there will be no next repair');
    await expectAccessible(page, 'a question');
    await press('r');
    await see('Lull will look again');
    await press('z');
    await button('Close').click();
    await page.locator('.questions li').waitFor({ state: 'detached' });

    await press('/');
    await page.getByRole('searchbox').fill('hide glue');
    await button('Partners of Hide glue').click();
    await page
      .locator('.answers')
      .getByRole('button', { name: /^Rollbacks/ })
      .click();
    await seeCard('Hide glue and Rollbacks');
    await press('p', 'Escape');
    await button('Link').click();
    await page.locator('dialog').getByText('[[Rollbacks]]').waitFor();
    await press('Enter');
    await see('Written in');
    expect(readFileSync(join(notes, 'Shed/Hide glue.md'), 'utf8')).toContain('[[Rollbacks]]');
  });
});
