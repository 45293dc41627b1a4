import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS, localDate } from '../../../app/contract/dates.ts';
import { setVerdict } from '../../../app/journal/review/verdicts.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { query } from '../support/journal.ts';
import { notebookWithMorning } from './support/notebook.ts';
import { expectAccessible, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

/** As `contentsOf` gives a file's text. */
const bytesOf = (text: string) => Buffer.from(text).toString('latin1');

describe.skipIf(lacks('desktop'))('making something of a card', () => {
  const desktop = useDesktop({ panel: false });

  it('writes a thought in each way and takes it back, by keyboard', async () => {
    const { home, notes } = await notebookWithMorning();
    writeFileSync(join(notes, '.obsidian/daily-notes.json'), '{"folder":"Days"}');
    mkdirSync(join(notes, 'Days'));
    const before = contentsOf(notes);
    const { app, page, press, see, seeCard, seeOffer, preview } = await startReader(desktop, home);
    async function writeAndUndo(path: string, expected: string) {
      expect(contentsOf(notes)).toEqual(before);
      await press('Enter');
      await see(`Written in ${path}`);
      expect(contentsOf(notes)).toEqual({ ...before, [path]: bytesOf(expected) });
      await press('u');
      await seeOffer();
      expect(contentsOf(notes)).toEqual(before);
    }

    await seeCard('Bread and Seeds');
    await press('p');
    await page.keyboard.type('Slow like [[Tides]] #idea');
    await press('Shift+Enter');
    await page.keyboard.type('# no heading\n');

    await preview('s');
    await expectAccessible(page, 'the preview');
    await press('r');
    await page.keyboard.type('Slowness\n');
    await see('Slowness.md');
    const note = await preview();
    expect(note).toMatch(
      /Slow like \[\[Tides]] #idea\n\n\\# no heading\n[^]*\[\[Bread]][^]*dough[^]*\[\[Seeds]][^]*Parsley/,
    );
    await writeAndUndo('Slowness.md', note);

    const entry = await preview('t');
    expect(entry).toContain('See also [[Bread]] and [[Seeds]]');
    await writeAndUndo(`Days/${localDate(Date.now())}.md`, entry);

    const line = await preview('b');
    expect(line).toBe('See also [[Bread]] — Slow like [[Tides]] #idea \\# no heading');
    await writeAndUndo('Seeds.md', `${before['Seeds.md']}\n${line}\n`);

    // Ctrl+Z in the empty box takes back the promotion, and closing the window keeps what was typed.
    await press('Enter', 'p', 'Control+z');
    await see('Took back the verdict');
    await press('p');
    await page.keyboard.type('Half a thou');
    await app.closeWindow();
    await expect
      .poll(() => query(home, 'SELECT remark FROM fragments WHERE id = 2'), PATIENT)
      .toEqual([{ remark: 'Half a thou' }]);
  });

  it('recalls an earlier thought, writes the unwritten together, and maps them among the links', async () => {
    const { home, notes, ids } = await notebookWithMorning();
    await seedJournal(home, ({ journal }) => {
      for (const [at, id] of ids.slice(0, 5).entries()) {
        const [verdict, remark] =
          at < 3 ? (['promoted', `Thought ${at}`] as const) : (['dismissed', null] as const);
        setVerdict(journal, id, {
          verdict,
          remark,
          dismissedAs: null,
          judgedMs: Date.now() - (20 - at) * DAY_MS,
        });
      }
    });
    writeFileSync(join(notes, 'Stove.md'), 'There is a lag between the log and the heat, as in [[Tides]].\n');
    const before = contentsOf(notes);
    const { page, button, press, see } = await startReader(desktop, home);
    await see('Thought 0');
    await expectAccessible(page, 'a recalled thought');

    await button('Looking back').press('Enter');
    await button('Promoted').press('Enter');
    await see('Three connections');
    await press('f');
    await see('Two are not in your notes yet');
    await press('w');
    await see('See also [[Seeds]] — Thought 0');
    await expectAccessible(page, 'writing together');
    await press('Enter');
    await see('Two are in your notes now');
    expect(contentsOf(notes)).toEqual({
      ...before,
      'Bread.md': bytesOf(`${before['Bread.md']}\nSee also [[Seeds]] — Thought 0\n`),
      'Knots.md': bytesOf(`${before['Knots.md']}\nSee also [[Choir]] — Thought 1\n`),
    });
    await press('u');
    await see('Took back all 2');
    expect(contentsOf(notes)).toEqual(before);

    await button('Map').press('Enter');
    await see('your own link');
    await button('Warmth').press('Enter');
    await see('A cupboard beside the boiler');
  });
});
