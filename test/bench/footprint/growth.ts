import { setTimeout as delay } from 'node:timers/promises';
import { launchApp } from '../../desktop/support/app.ts';
import type { Desktop } from '../../desktop/support/desktop.ts';
import { until } from '../../desktop/support/wait.ts';
import { benchHome, EAGER } from './bench-home.ts';
import { usage } from './processes.ts';

/** Each kind of work is first done a tenth as often, so that what is loaded once does not count as growth. */
const WARM_UP = 0.1;

/** What the app holds before and after much polling, dreaming and opening of its window. Two apps share that work. */
export async function measureGrowth(desktop: Desktop, scratch: string) {
  await using dreaming = await startWatched(desktop, scratch);
  await using visited = await startWatched(desktop, scratch);

  async function pollAndDream({ growthOver, poll, dream } = dreaming) {
    return { '10,000 polls': await growthOver(10_000, poll), '200 episodes': await growthOver(200, dream) };
  }
  async function visit({ growthOver, dream, openWindow } = visited) {
    await dream(3);
    return { '50 window openings': await growthOver(50, openWindow) };
  }
  return Object.assign(...(await Promise.all([pollAndDream(), visit()])));
}

async function startWatched(desktop: Desktop, scratch: string) {
  const { home, writeSettings, episodes } = benchHome(scratch, {});
  const app = await launchApp(desktop, { home, hidden: true });
  const pid = await app.electron.evaluate(() => process.pid);

  /** Unlocking the screen brings a whole poll forward. */
  const poll = (times: number) =>
    app.electron.evaluate(async ({ powerMonitor }, times) => {
      for (let done = 0; done < times; done++) {
        powerMonitor.emit('unlock-screen');
        await new Promise((resolve) => setImmediate(resolve));
      }
    }, times);

  async function dream(times: number) {
    const dailyCap = episodes() + times;
    writeSettings({ ...EAGER, dailyCap });
    await poll(1);
    while (episodes() < dailyCap) {
      const before = episodes();
      await delay(1000);
      await until('the next episode', () => episodes() > before || before === dailyCap);
    }
    await until('the worker to exit', async () => (await app.workers()).length === 0);
    writeSettings({});
  }

  async function openWindow(times: number) {
    for (let done = 0; done < times; done++) {
      // The debugger interrupts whatever is running, which may be the closing of the last window.
      await app.electron.evaluate(({ app }) => void setImmediate(() => app.emit('activate')));
      await (await app.window()).locator('article').first().waitFor();
      await app.closeWindow();
      // The morning is brought up to date behind the first card, and that outlasts a window closed at once.
      await until('its worker to exit', async () => (await app.workers('Lull window worker')).length === 0);
    }
  }

  async function held() {
    await delay(3000);
    const heapMiB = await app.electron.evaluate(() => {
      process.getBuiltinModule('v8').setFlagsFromString('--expose-gc');
      process.getBuiltinModule('vm').runInNewContext('gc')({ type: 'major', flavor: 'last-resort' });
      return process.memoryUsage().heapUsed / 2 ** 20;
    });
    await delay(1000);
    return { ...usage(pid), heapMiB };
  }

  async function growthOver(times: number, work: (times: number) => Promise<void>) {
    await work(times * WARM_UP);
    const before = await held();
    await work(times);
    const after = await held();
    const change = (key: keyof typeof after, digits = 0) =>
      `${before[key].toFixed(digits)} → ${after[key].toFixed(digits)}`;
    return {
      'allocated, MiB': change('allocatedMiB'),
      'live heap, MiB': change('heapMiB', 1),
      handles: change('handles'),
      threads: change('threads'),
      processes: change('processes'),
      'KiB written': Math.round((after.writtenBytes - before.writtenBytes) / 1024),
    };
  }

  return { poll, dream, openWindow, growthOver, [Symbol.asyncDispose]: app.quit };
}
