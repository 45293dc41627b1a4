import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { troubledProjects } from '../../support/agent-memory.ts';
import { startLull } from '../../support/lull.ts';
import { lacks } from '../../support/needs.ts';
import { contentsOf } from '../../support/scratch.ts';
import { useDesktop } from '../support/fixtures.ts';
import { expectAccessible, PATIENT, startReader } from './support/reader.ts';

describe.skipIf(lacks('desktop'))('deep sleep', () => {
  const desktop = useDesktop({ panel: false });

  it('applies and undoes each type by keyboard, in the morning and on the Tidy page', async () => {
    const { home, claude, shop, blog, game, folders } = troubledProjects();
    const original = contentsOf(claude);
    const text = (...path: string[]) => readFileSync(join(...path), 'utf8');
    const lull = startLull({ settings: { notes: folders, dailyCap: 0 } });
    await lull.dream();
    const env = { HOME: home, CLAUDE_CONFIG_DIR: claude };
    const { page, button, press, see, seeCard } = await startReader(desktop, lull.home.root, env);
    async function undo() {
      await press('u');
      await expect.poll(() => contentsOf(claude), PATIENT).toEqual(original);
    }

    await seeCard('Deep sleep: Conflicts');
    await see('Do not use pnpm to install packages.');
    await expectAccessible(page, 'a conflict in the morning');
    await press('1');
    await see(/where your agent does not load it/);
    await press('Enter');
    await see('Done.');
    expect(['pnpm.md', 'npm.md'].filter((path) => existsSync(join(shop, path)))).toHaveLength(1);
    await undo();
    await button('Both are true').waitFor();
    await press('3');
    await see('It stays away until its text changes.');
    await press('Enter');

    await seeCard('Deep sleep: Repeated lessons');
    await press('2', 'e', 'Control+a');
    await page.keyboard.type('- No co-author lines.');
    await press('Control+Enter');
    await page.locator('ins', { hasText: '- No co-author lines.' }).waitFor();
    await expectAccessible(page, 'an edited preview');
    await press('Enter');
    await see('Done.');
    expect(text(claude, 'CLAUDE.md')).toBe('- No co-author lines.\n');
    expect(existsSync(join(game, 'commits.md'))).toBe(false);
    await undo();

    await button('Tidy').press('Enter');
    await button(/^Repeated lessons/).press('Enter');
    await see('work-game: commits.md');
    const outcomes = {
      'Unindexed memories': () => expect(text(blog, 'MEMORY.md')).toContain('(images.md) — Served as WebP'),
      'Dead entries': () => expect(text(blog, 'MEMORY.md')).not.toContain('fonts.md'),
      'Long indexes': () => expect(text(game, 'MEMORY-more.md')).toContain('The last'),
      Twins: () => expect(text(blog, 'MEMORY.md').match(/release\.md|tagging\.md/g)).toHaveLength(1),
    };
    for (const [title, check] of Object.entries(outcomes)) {
      await button(`${title} 1`).click();
      await press('Enter');
      await button('Apply').waitFor();
      await press('Enter');
      await see(`No ${title.toLowerCase()}`);
      check();
      await undo();
    }
  });
});
