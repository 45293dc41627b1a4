import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { appCommand, PROJECT } from '../../desktop/support/app.ts';
import type { Desktop } from '../../desktop/support/desktop.ts';
import { until } from '../../desktop/support/wait.ts';
import { benchHome, EAGER } from './bench-home.ts';
import { usage } from './processes.ts';

/** Until start-up work is over, and V8 has given back what it no longer needs. */
const SETTLE_MS = 20_000;
/** Two polls at the default pace. */
const REST_MS = 120_000;

/** With a copy of Electron to itself: two apps on one copy would each be charged half of it. */
function startApart(desktop: Desktop, home: string, entry: string) {
  const { executablePath, args, env } = appCommand(desktop, { home });
  const runtime = `${home}-electron`;
  cpSync(dirname(executablePath), runtime, { recursive: true });
  const launch = (...more: string[]) =>
    spawn(
      join(runtime, basename(executablePath)),
      [...args.map((arg) => (arg === PROJECT ? entry : arg)), ...more],
      {
        env,
        stdio: 'ignore',
      },
    );
  const child = launch('--hidden');
  const windows = () => desktop.windows('--name', '^Lull$');

  return {
    usage: () => usage(child.pid!),
    async visitWindow() {
      launch();
      const window = await until('the window', async () => (await windows())[0]);
      await delay(4000);
      await desktop.xdotool('windowactivate', '--sync', window, 'key', 'alt+F4');
      await until('the window to close', async () => (await windows()).length === 0);
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await once(child, 'exit');
    },
  };
}

/**
 * Lull after one dream and the bare app, side by side, with no debugger attached. `meanwhile` runs during the rest,
 * when only what is a process's own is counted.
 */
export async function measureAtRest(desktop: Desktop, scratch: string, meanwhile: () => Promise<unknown>) {
  const { home, writeSettings, episodes, changedSince } = benchHome(scratch, { ...EAGER, dailyCap: 1 });
  await using lull = startApart(desktop, home, PROJECT);
  await using bare = startApart(
    desktop,
    benchHome(scratch, {}).home,
    join(import.meta.dirname, 'bare-app.js'),
  );
  await until('a dream', episodes);
  writeSettings({});
  await delay(SETTLE_MS);

  const startMs = Date.now();
  const before = [lull.usage(), bare.usage()];
  const other = meanwhile();
  await delay(REST_MS);
  const after = [lull.usage(), bare.usage()];
  const changed = changedSince(startMs);

  await lull.visitWindow();
  await bare.visitWindow();
  await delay(SETTLE_MS);
  const visited = [lull.usage(), bare.usage()];

  await other;

  const row = (of: (app: number) => number, digits: number) => ({
    Lull: Number(of(0).toFixed(digits)),
    bare: Number(of(1).toFixed(digits)),
  });
  const memory = (readings: typeof after) => ({
    ...row((app) => readings[app].memoryMiB, 0),
    ratio: Number((readings[0].memoryMiB / readings[1].memoryMiB).toFixed(3)),
  });
  return {
    // Read early: some virtual machines evict idle pages of files, at random, within minutes.
    'memory after a dream, MiB': { ...memory(before), target: 'ratio ≤ 1.15' },
    'of that, allocated': row((app) => before[app].allocatedMiB, 0),
    'allocated two minutes later': row((app) => after[app].allocatedMiB, 0),
    'allocated after a window was closed': row((app) => visited[app].allocatedMiB, 0),
    'CPU, % of a core': {
      ...row((app) => ((after[app].cpuMs - before[app].cpuMs) / REST_MS) * 100, 3),
      target: '< 0.1',
    },
    'bytes written to disk': {
      ...row((app) => after[app].writtenBytes - before[app].writtenBytes, 0),
      target: '0',
    },
    'files changed in the data folder': { Lull: changed.join(', ') || 0, target: '0' },
    processes: row((app) => after[app].processes, 0),
  };
}
