import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { launchApp } from '../../desktop/support/app.ts';
import type { Desktop } from '../../desktop/support/desktop.ts';
import { until } from '../../desktop/support/wait.ts';
import { generateVault } from '../generate-vault.ts';
import { benchHome, EAGER } from './bench-home.ts';
import { threadNiceness } from './processes.ts';

const NOTES = 100_000;
const CLICKS_AT_REST = 10;

/** How the tray answers real clicks, at rest and while a worker reads a huge folder for the first time. */
export async function measureUnderLoad(desktop: Desktop, scratch: string) {
  const notes = join(scratch, 'vault');
  generateVault(notes, NOTES);
  const { home, writeSettings, episodes } = benchHome(scratch, { pollSeconds: 1 });
  const app = await launchApp(desktop, { home, hidden: true });

  async function clickWhile(goOn: (clicks: number) => boolean) {
    const stalls = await app.electron.evaluateHandle(() => {
      const histogram = process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 1 });
      histogram.enable();
      return histogram;
    });
    const timesMs = [];
    while (goOn(timesMs.length)) {
      timesMs.push(await timeMenu(desktop));
      await delay(500);
    }
    timesMs.sort((a, b) => a - b);
    return {
      clicks: timesMs.length,
      'menu shown, median ms': Math.round(timesMs[timesMs.length >> 1]),
      'slowest ms': Math.round(timesMs.at(-1)),
      'longest stall of the main process, ms': Math.round(
        await stalls.evaluate((histogram) => histogram.max / 1e6),
      ),
    };
  }

  try {
    await timeMenu(desktop);
    const atRest = await clickWhile((clicks) => clicks < CLICKS_AT_REST);

    writeSettings({ ...EAGER, notes: [notes], dailyCap: 1 });
    const worker = await until('the worker', async () => (await app.workers())[0]);
    const startMs = performance.now();
    let niceness = [];
    const reading = await clickWhile((clicks) => {
      if (clicks === 3) niceness = threadNiceness(worker);
      if (episodes() > 0) return false;
      process.kill(worker, 0); // Throws if the worker has failed, and no episode will come.
      return true;
    });
    return {
      'at rest': atRest,
      [`reading ${NOTES.toLocaleString('en')} notes`]: {
        ...reading,
        seconds: Math.round((performance.now() - startMs) / 1000),
        'lowest niceness in the worker': Math.min(...niceness),
      },
    };
  } finally {
    await app.quit();
  }
}

/** From the click until the X server shows the menu, including the tools that click and look. */
async function timeMenu(desktop: Desktop) {
  const startMs = performance.now();
  await desktop.openTrayMenu();
  const elapsedMs = performance.now() - startMs;
  await desktop.xdotool('key', 'Escape');
  return elapsedMs;
}
