import { describe, expect, it } from 'vitest';
import { plainNotes } from '../../sleep/support/dreamer.ts';
import { scriptedModel } from '../../sleep/support/scripted-model.ts';
import { lacks } from '../../support/needs.ts';
import { call } from '../support/app.ts';
import { makeHome, useDesktop } from '../support/fixtures.ts';
import { expectAccessible, PATIENT, startReader } from './support/reader.ts';

describe.skipIf(lacks('desktop'))('the last night', () => {
  const desktop = useDesktop({ panel: false });

  it('is slept on request, shows its progress and its waking, and opens the morning', async () => {
    const never = new Promise(() => {});
    const { model } = await scriptedModel({
      glimpse: ({ turn }) => (turn === 1 ? 'No.' : undefined),
      gist: ({ turn }) => (turn === 0 ? never : undefined),
    });
    const { home } = makeHome({ notes: [plainNotes()], model });
    const { page, button, see } = await startReader(desktop, home);

    await button('Settings').click();
    await page.getByLabel('Catch glimpses at sleep onset').click();
    await page.getByText('How onset runs').click();
    await page.getByLabel('Rounds').fill('1');
    await page.keyboard.press('Enter');
    await expect
      .poll(async () => (await call(page, 'settings')).onset, PATIENT)
      .toMatchObject({ enabled: true, rounds: 1 });

    await button('Looking back').click();
    await button('Last night').click();
    await see('Lull has not slept yet');
    await button('Sleep now').click();
    await see('Replaying notes, 1 of 12');
    await button('Stop').click();
    await see('Lull was woken before the end.');

    await button('Sleep now').click();
    await see(/^The night joined/);
    for (const words of ['11 glimpses caught', '1 let go', '3 rounds', '1 waking']) await see(words);
    expect(await page.locator('.depths .glimpse').count()).toBe(11);
    await expectAccessible(page, 'the last night');

    await button('Morning').click();
    await see(/^The night joined/);
  });
});
