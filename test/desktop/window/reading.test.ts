import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../app/contract/dates.ts';
import { deferShowing } from '../../../app/journal/review/mornings.ts';
import { lacks } from '../../support/needs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { homeFor } from './support/notebook.ts';
import { comeBack, expectAccessible, PATIENT, startReader } from './support/reader.ts';
import { seedJournal } from './support/seed.ts';

const filler = (what: string) => Array.from({ length: 60 }, (_, at) => `${what} ${at}.\n\n`).join('');

describe.skipIf(lacks('desktop'))('reading in the card', () => {
  const desktop = useDesktop({ panel: false });

  it('opens both notes at their passages, and then the path, by keyboard', async () => {
    const notes = scratchFolder({
      'Bread.md': `${filler('Loaf')}The **dough** asks for patience, and for [[Warmth]].\n\n${filler('Crust')}`,
      'Warmth.md': 'A cupboard beside the boiler holds it best.\n',
      'Seeds.md': `${filler('Row')}Parsley takes patience and some [[Warmth]].\n\nLent to [[Ada]].\n`,
      'Ada.md': 'Next door.\n',
    });
    const home = homeFor([notes, scratchFolder({ 'Other.md': 'Apart.\n' })], { excludeTags: ['private'] });
    await seedJournal(home, ({ journal, dream, show }) => {
      const ids = dream([{ notes: ['Bread.md', 'Warmth.md', 'Seeds.md'], shared: 'patience' }]);
      show(ids, new Date().setHours(12) - DAY_MS);
      deferShowing(journal, ids[0]!);
    });
    const reader = await startReader(desktop, home);
    const { page, press, see, seeCard, stored } = reader;
    const panes = page.getByRole('dialog').getByRole('document');
    await seeCard('Bread and Seeds');
    await see('You put this off yesterday');
    await see(`From ${notes.split('/').at(-1)}`);

    await press('Space');
    await see('Lent to Ada');
    await see('Last written today');
    const shown = await panes.evaluateAll((all) =>
      all.map((pane) => {
        const passage = pane.querySelector('[aria-current]')!;
        const [outer, inner] = [pane, passage].map((each) => each.getBoundingClientRect());
        const marked = passage.querySelector('mark')?.textContent;
        return { marked, inSight: inner!.top >= outer!.top && inner!.bottom <= outer!.bottom };
      }),
    );
    expect(shown).toEqual(Array(2).fill({ marked: 'patience', inSight: true }));
    expect(await panes.locator('strong').textContent()).toBe('dough');
    await expectAccessible(page, 'the reader');

    // The keys scroll a note, and do not reach the card behind.
    await press('d', 'Home');
    await expect.poll(() => panes.first().evaluate(({ scrollTop }) => scrollTop), PATIENT).toBe(0);

    writeFileSync(join(notes, 'Ada.md'), 'Next door. #private\n');
    await comeBack(reader);
    await see('Left out, since it is about an excluded note');
    expect(await page.content()).not.toContain('Lent to');

    await press('ArrowRight');
    await see('A cupboard beside the boiler');
    await press('Space');
    await panes.waitFor({ state: 'detached' });
    await press('i');
    await see('What they share');
    await press('i');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect((await stored()).fragments[0]).toMatchObject({ verdict: null });
  });
});
