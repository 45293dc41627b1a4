import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { localDate } from '../../../../app/contract/dates.ts';
import { call, type App } from '../../support/app.ts';
import type { Desktop } from '../../support/desktop.ts';
import { startApp } from '../../support/fixtures.ts';
import { until } from '../../support/wait.ts';

/** Dreams run at low priority, which on a busy machine is slow. */
export const PATIENT = { timeout: 90_000, interval: 50 };

/** The real app's window, and the few things that its tests do over and over. */
export async function startReader(desktop: Desktop, home: string, env?: Record<string, string>) {
  const app = await startApp(desktop, { home, env });
  return readerOf(app, await app.window());
}

/** `startReader`, for a window that is open already. */
export async function readerOf(app: App, page: Page) {
  page.setDefaultTimeout(PATIENT.timeout);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return {
    app,
    page,
    button,
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    /** Waits for the card whose name begins so. */
    seeCard: (name: string) => page.locator(`article[aria-label^="${name}"]`).waitFor(),
    seeOffer: () => button('New note').first().waitFor(),
    /** Presses keys that open or change a preview, and gives the text that would be written. */
    async preview(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
      return (await page.locator('.sheet pre').textContent())!;
    },
    /** The name of the card on screen. */
    cardName: () => page.locator('article').last().getAttribute('aria-label'),
    /** Today's morning as the journal holds it. */
    stored: () => call(page, 'morning', { date: localDate(Date.now()) }),
  };
}

/** Stands in for the user at the system's file dialogs, which no driver can reach. */
export function answerDialogsWith({ electron }: App, path: string) {
  return electron.evaluate(({ dialog }, path) => {
    Object.assign(dialog, {
      showOpenDialog: async () => ({ canceled: false, filePaths: [path] }),
      showSaveDialog: async () => ({ canceled: false, filePath: path }),
    });
  }, path);
}

/** Gives the focus to another window and takes it back, as a user does who returns from their editor. */
export async function comeBack({ app, page }: { app: App; page: Page }) {
  // Playwright pretends that the page always has the focus, and only a session that has done so can end that.
  const session = await page.context().newCDPSession(page);
  for (const enabled of [true, false]) await session.send('Emulation.setFocusEmulationEnabled', { enabled });
  const editor = await app.electron.evaluateHandle(
    ({ BrowserWindow }) => new BrowserWindow({ width: 200, height: 200 }),
  );
  await until('the focus to leave', () => page.evaluate(() => !document.hasFocus()));
  await editor.evaluate((window) => window.destroy());
  await until('the focus to return', () => page.evaluate(() => document.hasFocus()));
}

/** Runs every rule of axe over what is on screen, in both themes. */
export async function expectAccessible(page: Page, what: string) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Only the contrast differs between the themes.
    const options = colorScheme === 'dark' ? { runOnly: ['color-contrast'] } : {};
    const found = await page.evaluate(async (options) => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        ...options,
        preload: false,
      });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }, options);
    expect.soft(found, `${what}, ${colorScheme}`).toEqual([]);
  }
}

/** How far the page reaches past the window, in pixels. */
export function overflowOf(page: Page) {
  return page.locator('main').evaluate((main) => ({
    across: Math.max(main.scrollWidth - main.clientWidth, document.body.scrollWidth - innerWidth),
    down: Math.max(
      ...[main, ...main.querySelectorAll('article')].map((box) => box.scrollHeight - box.clientHeight),
    ),
  }));
}
