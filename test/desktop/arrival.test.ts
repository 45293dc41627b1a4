import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { lacks } from '../support/needs.ts';
import type { App } from './support/app.ts';
import { makeHome, QUICK, startApp, useDesktop } from './support/fixtures.ts';
import { dreamsDone, firstPoll, runsIn } from './support/journal.ts';
import { until } from './support/wait.ts';

interface Seen {
  icons: string[];
  menus: string[];
  notifications: string[];
}

/** Notes what the app hands to the system, since neither a tray icon nor a notification can be read back. */
async function observe({ electron }: App) {
  const seen = await electron.evaluateHandle(({ Notification, Tray }) => {
    const seen: Seen = { icons: [], menus: [], notifications: [] };
    const { setImage, setContextMenu } = Tray.prototype;
    Tray.prototype.setImage = function (image) {
      seen.icons.push(String(image));
      setImage.call(this, image);
    };
    Tray.prototype.setContextMenu = function (menu) {
      seen.menus.push(menu?.items[0]?.label ?? '');
      setContextMenu.call(this, menu);
    };
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      seen.notifications.push(`${this.title}: ${this.body}`);
    };
    return seen;
  });
  return () => seen.evaluate((seen) => seen);
}

describe.skipIf(lacks('desktop'))('arrival', () => {
  const desktop = useDesktop();

  async function comeBackForAWhile() {
    const leave = desktop.keepBusy();
    await delay(2500);
    await leave();
  }

  it('shows each state in the tray, and tells of the morning once, when the user is back', async () => {
    const { home, writeSettings } = makeHome({ ...QUICK, dailyCap: 1, notify: false });
    const skips = () => runsIn(home).filter(({ outcome }) => outcome === 'skipped').length;
    async function leaveForAWhile() {
      const before = skips();
      await until('an absence', () => skips() > before);
    }

    const leave = desktop.keepBusy();
    const seen = await observe(await startApp(desktop, { home, hidden: true }));
    await firstPoll(home);
    await leave();
    await dreamsDone(home);
    await comeBackForAWhile();
    await leaveForAWhile();
    writeSettings({ notify: true });
    await delay(1500);
    expect((await seen()).notifications).toEqual([]);

    await comeBackForAWhile();
    await leaveForAWhile();
    await comeBackForAWhile();
    const { notifications, menus } = await seen();
    expect(notifications).toEqual([expect.stringMatching(/^Your morning is ready: \d to read in Lull\.$/)]);
    expect(menus.at(-1)).toMatch(/^Open the morning \(\d unread\)$/);

    const icons = async () => (await seen()).icons.map((file) => basename(file, '.png'));
    writeSettings({ dailyCap: 'many' });
    await until('trouble', async () => (await icons()).includes('trouble'));
    writeSettings({ notes: [] });
    await until('rest', async () => (await icons()).includes('resting'));
    expect(await icons()).toEqual(['dreaming', 'unread', 'trouble', 'resting']);
  });
});
