import { describe, expect, it } from 'vitest';
import { saveOpinion } from '../../../app/journal/sleep/opinions.ts';
import { lacks } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { AWKWARD_NOTES, AWKWARD_PAIRS } from './support/awkward.ts';
import { homeFor } from './support/notebook.ts';
import { expectAccessible, overflowOf, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

const MARKUP =
  '<img src="pixel.png" onerror="document.title=1"><script>document.title=2</script><a href="away.html">go</a><style>*{display:none}</style>';

describe.skipIf(lacks('desktop'))('the text of notes in the window', () => {
  const desktop = useDesktop({ panel: false });

  it('stays text wherever it is shown, and loads nothing', async () => {
    // Escaped and in code, tags survive the reading of a note and reach the window as its words.
    const note = `---\ntitle: '<b onclick="x">Bold</b> & <i>'\n---\n${MARKUP.replaceAll('<', '&lt;')} ![a](pixel.png)\n\n${MARKUP}\n`;
    const home = homeFor([scratchFolder({ 'a.md': note, 'b.md': note, 'c.md': note })]);
    await seedJournal(home, ({ journal, dream, idea, show }) => {
      const ids = dream([{ notes: ['a.md', 'b.md', 'c.md'], shared: '<script>' }]);
      saveOpinion(journal, ids[0]!, { model: MARKUP, keep: true, sentence: MARKUP });
      show([...ids, idea({ kind: 'glimpse', text: MARKUP, marker: null }, ['a.md', 'b.md'])]);
    });
    const { page, button, press, see, seeCard, seeOffer } = await startReader(desktop, home);
    const requests: string[] = [];
    page.on('request', (request) => request.resourceType() !== 'font' && requests.push(request.url()));
    const expectInert = async (shown: string) => {
      await see(shown);
      expect(await page.locator('#root :is(img, script, a, style, b, i, iframe)').count()).toBe(0);
    };

    await page.locator('article').waitFor();
    expect(await page.locator('article blockquote').first().textContent()).toContain(MARKUP);
    await expectInert('<b onclick="x">Bold</b>');
    await press('Space');
    await page.locator('.block').first().waitFor();
    await expectInert('Last written');
    await press('Space', 'i');
    await expectInert('What they share');
    await press('Escape', 'c');
    await page.keyboard.insertText(MARKUP);
    await press('Enter');
    await seeOffer();
    await expectInert('Promoted.');
    await press('Enter');
    await seeCard('A glimpse');
    await expectInert(MARKUP);
    await press('/');
    await page.getByRole('searchbox').fill('onerror');
    await expectInert('<img src=');
    await button('Map').click();
    await expectInert('<b onclick');

    expect(await page.title()).toBe('Lull');
    expect(requests).toEqual([]);
  });

  it('typesets formulas, and shows as typed those that do not parse or would load something', async () => {
    const asTyped = [
      String.raw`$\frac{1$`,
      String.raw`$\href{away.html}{go}$`,
      String.raw`$\includegraphics{pixel.png}$`,
      String.raw`$\ref{root}$`,
      String.raw`$\def\a{\a}\a$`,
    ];
    const home = homeFor([
      scratchFolder({
        'a.md': String.raw`Proofing takes $t \geq \frac{a_1 * b_1}{2}$ hours, costs $5 and $10, and yields \(\{x\}\) or $\text{<b>}$.`,
        'b.md': `Proofing fails for ${asTyped.join(' and ')}.`,
      }),
    ]);
    await seedJournal(home, ({ dream, show }) =>
      show(dream([{ notes: ['a.md', 'b.md'], shared: 'Proofing' }])),
    );
    const { page } = await startReader(desktop, home);
    const [good, bad] = [0, 1].map((at) => page.locator('article blockquote').nth(at));

    await good!.locator('math').nth(2).waitFor();
    expect(await good!.locator('mfrac').count()).toBe(1);
    expect(await good!.textContent()).toBe(
      'Proofing takes t≥a1∗b12 hours, costs $5 and $10, and yields {x} or <b>.',
    );
    expect(await bad!.textContent()).toBe(`Proofing fails for ${asTyped.join(' and ')}.`);
    expect(await page.locator('article blockquote :is(a, b, img, [href])').count()).toBe(0);
  });

  it('keeps a long formula inside its column', async () => {
    const long = [`$${'x_1 + '.repeat(30)}y$`, `$\\sqrt{${'abc'.repeat(50)}}$`];
    const home = homeFor([scratchFolder({ 'a.md': `Rise is ${long[0]}.`, 'b.md': `Rise is ${long[1]}.` })]);
    await seedJournal(home, ({ dream, show }) => show(dream([{ notes: ['a.md', 'b.md'], shared: 'Rise' }])));
    const { page } = await startReader(desktop, home);
    await page.locator('article math').nth(1).waitFor();
    const spill = await page
      .locator('article blockquote')
      .evaluateAll((quotes) => quotes.map((quote) => quote.scrollWidth - quote.clientWidth));
    expect(spill).toEqual([0, 0]);
    expect((await overflowOf(page)).across).toBe(0);
  });

  it('fits long titles, Chinese and right-to-left text, also at 200% zoom and without motion', async () => {
    const home = homeFor([scratchFolder(AWKWARD_NOTES)]);
    await seedJournal(home, ({ dream, show }) => show(dream(AWKWARD_PAIRS)));
    const { app, page, button, press, seeCard } = await startReader(desktop, home);

    for (const name of ['On the several reasons', '发酵的耐心', 'صبر الخباز']) {
      await seeCard(name);
      expect(await overflowOf(page), name).toEqual({ across: 0, down: 0 });
      expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
      await press('j');
    }
    await press('k');
    expect(await page.locator('article blockquote:dir(rtl)').count()).toBe(2);

    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0]!.webContents.setZoomFactor(2),
    );
    await page.waitForFunction(() => innerWidth <= 500);
    await press('k', 'k');
    await seeCard('On the several reasons');
    await expectAccessible(page, 'a long card at 200%');
    await press('p');
    await button('New note').first().waitFor();
    expect((await overflowOf(page)).across).toBe(0);
    for (const name of ['Looking back', 'Promoted', 'Map', 'Settings', 'Status']) {
      await button(name).press('Enter');
      await page.locator('.page :is(li, .map-star, .section)').first().waitFor();
      expect((await overflowOf(page)).across, name).toBe(0);
    }
  });
});
