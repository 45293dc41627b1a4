// How long the window keeps a user waiting. Needs `npm run build`.
// Usage: node test/bench/window.ts [COUNT or FOLDER]..., each with the journal of one week.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { packageFile } from '../../app/home/paths.ts';
import { launchApp, type App } from '../desktop/support/app.ts';
import { startDesktop, type Desktop } from '../desktop/support/desktop.ts';
import { simulateHistory } from './history.ts';
import { median, withVault, type Vault } from './vault.ts';

const USUAL = [
  { subject: '2000', days: 7, mornings: 3 },
  { subject: '2000', days: 5 * 365, mornings: 3 },
  { subject: '100000', days: 1, mornings: 1 },
];
/** How long a card is looked at before the first key. Nobody reads one faster. */
const GLANCE_MS = 1000;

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

type Recorder = (wait: string, ms: number) => void;

async function open(app: App, wait: string, record: Recorder) {
  // What a second launch or the tray's menu does, without the cost of starting another process.
  const askedAtMs = await app.electron.evaluate(({ app }) => {
    setImmediate(() => app.emit('second-instance', {}, [], '', {}));
    return Date.now();
  });
  const page = await app.window();
  record(wait, (await shownAt(page, 'article')) - askedAtMs);
  await page.waitForTimeout(GLANCE_MS);
  return page;
}

async function tour(page: Page, record: Recorder) {
  const time = async (wait: string, selector: string, act: () => Promise<unknown>) =>
    record(wait, await timeOf(page, selector, act));
  const press = (key: string) => () => page.keyboard.press(key);
  const click = (name: string) => () => page.getByRole('button', { name, exact: true }).click();

  const card = await page.locator('article').getAttribute('aria-label');
  await time('dismiss, to the next card', `article:not([aria-label="${card}"])`, press('d'));
  await time('undo', `article[aria-label="${card}"]`, press('u'));
  await time('read both notes', '.block', press('Space'));
  await page.keyboard.press('Space');
  await time('promote, to the offered link', '[aria-keyshortcuts=A]', press('p'));
  await page.keyboard.press('Escape');
  await time('link, to its preview', 'pre.draft', press('a'));
  await time('write it', '.written', press('Enter'));
  await time('take it out', '[aria-keyshortcuts=A]', press('u'));

  await time('calendar', '.past-morning li', click('Looking back'));
  await time('promoted', '.page > .fragments', click('Promoted'));
  await time('map', '.map-star', click('Map'));
  const showAll = page.getByRole('button', { name: /^show all/ });
  if (await showAll.isVisible())
    await time('map of everything', '.map-star:nth-of-type(400)', () => showAll.click());
  await page.keyboard.press('/');
  const word = /\p{L}{4,}/u.exec(card)?.[0] ?? card;
  await time('search, to the cards', '[aria-label=Cards] .fragments', () =>
    page.getByRole('searchbox').fill(word),
  );
  await time('settings', '.rate', click('Settings'));
  await time('tidy', '.tidy li[aria-current]', click('Tidy'));
}

/** Each morning starts from the same journal, and from a note with new writing that is to be answered. */
async function measure(desktop: Desktop, vault: Vault, days: number, mornings: number) {
  const home = join(vault.scratch, 'home');
  const [journal, saved] = [join(home, 'journal.sqlite'), join(vault.scratch, 'journal.sqlite')];
  mkdirSync(home);
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ notes: [vault.notes] }));
  const { pairs, promoted, waiting } = await simulateHistory(home, days);
  const mebibytes = Math.round(statSync(journal).size / 2 ** 20);
  console.log(
    `${vault.name}, ${days} days: ${pairs + waiting} pairs, ${promoted} promoted, ${waiting} waiting, ${mebibytes} MiB`,
  );
  cpSync(journal, saved);

  const waits = new Map<string, number[]>();
  const record: Recorder = (wait, ms) => waits.set(wait, [...(waits.get(wait) ?? []), ms]);
  async function launch(hasDreamt: boolean, use: (app: App) => Promise<void>) {
    cpSync(saved, journal);
    vault.write();
    const env = { ...process.env, LULL_HOME: home };
    if (hasDreamt) execFileSync(process.execPath, [packageFile('out/cli/lull.js'), 'dream'], { env });
    const app = await launchApp(desktop, { home, hidden: true });
    await use(app).finally(() => app.quit());
  }
  for (let morning = 0; morning < mornings; morning++) {
    await launch(true, async (app) => void (await open(app, 'first card, written before the dream', record)));
    await launch(false, async (app) => {
      await open(app, 'first card, written since', record);
      await app.closeWindow();
      await tour(await open(app, 'opening again', record), record);
    });
  }
  return waits;
}

const given = process.argv.slice(2).map((subject) => ({ ...USUAL[0], subject }));
const table = {};
const desktop = await startDesktop();
try {
  for (const { subject, days, mornings } of given.length > 0 ? given : USUAL) {
    await withVault(subject, async (vault) => {
      for (const [wait, times] of await measure(desktop, vault, days, mornings))
        (table[wait] ??= {})[`${vault.name}, ${days} days`] = Math.round(median(times));
    });
  }
} finally {
  await desktop.stop();
}
console.log('The window: median wait in ms');
console.table(table);
