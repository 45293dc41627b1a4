import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacks } from '../../support/needs.ts';
import { sampleNotes, scratchFolder } from '../../support/scratch.ts';
import { call } from '../support/app.ts';
import { useDesktop } from '../support/fixtures.ts';
import { homeFor } from './support/notebook.ts';
import { answerDialogsWith, expectAccessible, PATIENT, startReader } from './support/reader.ts';

describe.skipIf(lacks('desktop'))('the first run, and when there is no morning', () => {
  const desktop = useDesktop({ panel: false });

  it('offers found vaults unread, dreams over the sample, and leads on to the user’s own notes', async () => {
    const vault = sampleNotes();
    const config = scratchFolder({
      'obsidian/obsidian.json': JSON.stringify({ vaults: { a: { path: vault } } }),
    });
    const home = scratchFolder();
    const { app, page, button, press, see } = await startReader(desktop, home, {
      HOME: config,
      XDG_CONFIG_HOME: config,
    });

    await see(vault);
    await expectAccessible(page, 'the welcome');
    expect(existsSync(join(home, 'index'))).toBe(false);
    await page.getByRole('switch', { name: 'Start at login' }).check();
    await expect.poll(() => existsSync(join(config, 'autostart')), PATIENT).toBe(true);

    await answerDialogsWith(app, scratchFolder());
    await button('Choose a folder…').click();
    await see('is empty of notes');

    await button('Try the sample notes').click();
    await see(/Lull read \d+ notes and \d+ links/);
    await button('Promote').waitFor();
    await press('d', 'd', 'd', 'd', 'd');
    await button('Now try your own notes').click();
    await page.getByRole('button', { name: /^Use / }).click();
    await button('Promote').waitFor();
    expect((await call(page, 'settings')).notes).toEqual([vault]);
  });

  it('names a missing folder and malformed settings, and recovers once they are mended', async () => {
    const notes = join(scratchFolder(), 'unplugged');
    const home = homeFor([notes]);
    const { page, button, see } = await startReader(desktop, home);

    await see('Lull cannot read your notes');
    await see(notes);
    await expectAccessible(page, 'a missing folder');
    renameSync(scratchFolder({ 'One.md': 'A lone note.\n' }), notes);
    await button('Try again').click();
    await see('Nothing dreamt yet');
    await button('Dream now').click();
    await see('A quiet morning');
    await expectAccessible(page, 'a morning that has run out');

    const file = join(home, 'settings.json');
    const sound = readFileSync(file, 'utf8');
    writeFileSync(file, '{ "notes": [');
    await see('is not valid JSON');
    await expectAccessible(page, 'malformed settings');
    expect(readFileSync(file, 'utf8')).toBe('{ "notes": [');
    writeFileSync(file, sound);
    await see('A quiet morning');
  });
});
