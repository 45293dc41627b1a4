import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localAgent } from '../../check/support.ts';
import { FIX, problemAndFix } from '../../projects/support.ts';
import { lacks } from '../../support/needs.ts';
import { call } from '../support/app.ts';
import { useDesktop } from '../support/fixtures.ts';
import { until } from '../support/wait.ts';
import { homeFor } from './support/notebook.ts';
import { expectAccessible, PATIENT, startReader } from './support/reader.ts';

describe.skipIf(lacks('desktop'))('an agent’s projects', () => {
  const desktop = useDesktop({ panel: false });

  it('are one choice, and give a card that is checked outside, copied and undone', async () => {
    const { home, memoryOf } = problemAndFix();
    const agent = localAgent();
    const settings = { checkCommand: agent.command('"<b>Both</b> use one proxy."'), morningSize: 1 };
    const env = { HOME: home, XDG_CONFIG_HOME: home, CLAUDE_CONFIG_DIR: join(home, '.claude') };
    const { page, button, press, see } = await startReader(desktop, homeFor([], settings), env);
    await button('Use All Claude Code projects').click();
    await see('shop: project_refunds.md');

    await press('v');
    await see(/Run sends all of this to/);
    await expectAccessible(page, 'the prompt');
    expect(agent.started()).toBeNull();
    await press('Enter');
    await see('<b>Both</b> use one proxy.');
    await see('Unverified');

    await press('p', 'Escape');
    await page.getByRole('button', { name: 'Copy to shop' }).click();
    expect(await page.locator('.sheet pre').first().textContent()).toContain(FIX);
    await see('In the index,');
    await press('Enter');
    const copy = join(memoryOf('shop'), 'feedback_raw_body.md');
    await see('Written in');
    expect(existsSync(copy)).toBe(true);
    await press('u');
    await expect.poll(() => existsSync(copy), PATIENT).toBe(false);

    await button('Settings').click();
    await page.getByText('2 projects. New ones').click();
    await page.getByRole('switch', { name: 'shop' }).uncheck();
    await see('1 project, and 1 left out.');
  });

  it('take a command for checks from the page only if the user allows it outside the page', async () => {
    const { page, button, see } = await startReader(desktop, homeFor([], {}));
    const saved = async () => (await call(page, 'settings')).checkCommand;
    async function typeAndAnswer(...keys: string[]) {
      await page.getByLabel('Command to send it to').fill('my-agent --print');
      await page.keyboard.press('Enter');
      const windows = () => desktop.windows('--name', '^Lull$');
      await until('the dialog', async () => (await windows()).length === 2);
      expect(await saved()).toBeNull();
      await desktop.xdotool('windowactivate', '--sync', (await windows()).at(-1), 'key', ...keys);
      await until('the dialog to close', async () => (await windows()).length === 1);
    }

    await button('Settings').click();
    await typeAndAnswer('Return');
    await see('The command was not saved.');
    expect(await saved()).toBeNull();
    await expect(call(page, 'changeSettings', { checkCommand: 'my-agent\n--print' })).rejects.toThrow(
      'one line',
    );
    await typeAndAnswer('Tab', 'Return');
    await expect.poll(saved, PATIENT).toBe('my-agent --print');
  });
});
