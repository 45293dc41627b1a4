// How long the window keeps a user waiting, on a new journal and on one of five years. Needs `npm run build`.
import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchApp } from '../desktop/support/app.ts';
import { startDesktop, type Desktop } from '../desktop/support/desktop.ts';
import { simulateYears } from '../desktop/window/support/years.ts';

const JOURNALS = { 'one week': 7 / 365, 'five years': 5 };
const REPEATS = 2;

/** The page's own clock at the first frame that shows `selector`, which leaves out the driver's delays. */
function shownAt(page: Page, selector: string) {
  return page.evaluate(async (selector) => {
    const deadlineMs = performance.now() + 180_000;
    do {
      await new Promise(requestAnimationFrame);
      if (performance.now() > deadlineMs) throw new Error(`Gave up waiting for ${selector}.`);
    } while (!document.querySelector(selector));
    return performance.timeOrigin + performance.now();
  }, selector);
}

/** From the first key or click of `act` until `selector` is shown. */
async function timeOf(page: Page, selector: string, act: () => Promise<unknown>) {
  const input = await page.evaluateHandle(() => ({
    atMs: new Promise<number>((resolve) => {
      const note = ({ timeStamp }: Event) => resolve(performance.timeOrigin + timeStamp);
      for (const type of ['keydown', 'click', 'input'])
        addEventListener(type, note, { once: true, capture: true });
    }),
  }));
  const [endMs] = await Promise.all([shownAt(page, selector), act()]);
  return endMs - (await input.evaluate(({ atMs }) => atMs));
}

async function measure(desktop: Desktop, home: string, someWord: string) {
  const app = await launchApp(desktop, { home, hidden: true });
  const waits: Record<string, number[]> = {};
  const record = (name: string, ms: number) => (waits[name] ??= []).push(ms);
  try {
    for (let round = 0; round <= REPEATS; round++) {
      // What a second launch or the tray's menu does, without the cost of starting another process.
      const askedAtMs = await app.electron.evaluate(({ app }) => {
        setImmediate(() => app.emit('second-instance', {}, [], '', {}));
        return Date.now();
      });
      const page = await app.window();
      const openingMs = (await shownAt(page, 'article')) - askedAtMs;
      record(round === 0 ? 'open, assembling the morning' : 'open again', openingMs);

      const time = async (name: string, selector: string, act: () => Promise<unknown>) =>
        record(name, await timeOf(page, selector, act));
      const click = (name: string | RegExp) => () => page.getByRole('button', { name, exact: true }).click();
      const card = await page.locator('article').getAttribute('aria-label');
      await time('dismiss, to the next card', `article:not([aria-label="${card}"])`, () =>
        page.keyboard.press('d'),
      );
      await time('undo', `article[aria-label="${card}"]`, () => page.keyboard.press('u'));
      await time('read both notes', '.block', () => page.keyboard.press('Space'));
      await page.keyboard.press('Space');
      await time('promote, to the ways to write', '[aria-keyshortcuts=S]', () => page.keyboard.press('p'));
      await time('calendar', '.past-morning li', click('Looking back'));
      await time('promoted', '.page > .fragments', click('Promoted'));
      await time('map', '.map-star', click('Map'));
      const showAll = page.getByRole('button', { name: /^show all/ });
      if (await showAll.isVisible()) {
        await time('map of everything', '.map-star:nth-of-type(200)', () => showAll.click());
      }
      await page.keyboard.press('/');
      await time('search', '[aria-label=Cards] .fragments', () =>
        page.getByRole('searchbox').fill(someWord.slice(0, 5)),
      );
      await time('settings', '.rate', click('Settings'));
      await app.closeWindow();
    }
  } finally {
    await app.quit();
  }
  return waits;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

const table: Record<string, Record<string, number>> = {};
const desktop = await startDesktop();
try {
  for (const [name, years] of Object.entries(JOURNALS)) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'lull-bench-')));
    try {
      const { home, counts, someWord } = await simulateYears(root, years);
      const mebibytes = Math.round(statSync(join(home, 'journal.sqlite')).size / 2 ** 20);
      console.log(
        `${name}: ${counts.mornings} mornings, ${counts.pairs} pairs, ${counts.promoted} promoted, ${mebibytes} MiB`,
      );
      for (const [wait, times] of Object.entries(await measure(desktop, home, someWord))) {
        (table[wait] ??= {})[name] = Math.round(median(times));
      }
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  }
} finally {
  await desktop.stop();
}
console.log('The window on 2,000 notes: median wait in ms');
console.table(table);
