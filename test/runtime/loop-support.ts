import { writeFileSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { MINUTE_MS } from '../../app/contract/dates.ts';
import type { Power } from '../../app/contract/status.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { packageFile } from '../../app/home/paths.ts';
import { selectNumbers } from '../../app/journal/sql.ts';
import { recentRuns } from '../../app/journal/upkeep/status.ts';
import type { LaunchWorker } from '../../app/runtime/jobs/protocol.ts';
import { createLoop } from '../../app/runtime/loop.ts';
import { createServices } from '../../app/runtime/services.ts';
import { createSummary } from '../../app/runtime/status.ts';
import { launchChild } from '../../app/runtime/watch.ts';
import { createIdleProbe } from '../../native-probes/idle-probe.ts';
import { sampleNotes, scratchFolder } from '../support/scratch.ts';

/** A laptop whose clock, user and power the test moves, with a real data folder and real notes. */
export function laptop(settings = {}) {
  const home = homeAt(scratchFolder());
  const notes = sampleNotes();
  const writeSettings = (changes = {}) =>
    writeFileSync(home.settingsFile, JSON.stringify({ notes: [notes], ...settings, ...changes }));
  writeSettings();
  // Tomorrow morning, so that no test meets a midnight that it did not ask for.
  const startMs = new Date().setHours(30, 0, 0, 0);
  const machine = { uptimeMs: 0, idleSeconds: 0, power: 'mains' as Power, load: 0.1, wakeLocks: 0 };
  const clock = () => ({ nowMs: startMs + machine.uptimeMs, uptimeMs: machine.uptimeMs });
  const realWorker = () =>
    launchChild(packageFile('out/cli/child-worker.js'), { ...process.env, LULL_HOME: home.root });

  /** Starts the loop, as the app or `lull watch` does. `standIn` may take the place of a job's worker. */
  function start(standIn?: (...job: Parameters<LaunchWorker>) => ReturnType<LaunchWorker> | undefined) {
    const services = createServices(home, (...job) => standIn?.(...job) ?? realWorker());
    const sensors = {
      clock,
      idle: createIdleProbe([{ name: 'test', read: () => machine.idleSeconds }]),
      isLocked: () => false,
      power: () => machine.power,
      load: () => machine.load,
    };
    const loop = createLoop(services, sensors, () => {
      machine.wakeLocks++;
      return () => machine.wakeLocks--;
    });
    onTestFinished(loop.close);
    const summarize = createSummary(services);
    const floorAtRest = () =>
      services.jobs.running().every(({ name }) => name === 'sleep' || name === 'embed');
    return {
      ...services,
      loop,
      status: () => summarize(loop.outlook(), services.jobs.running()),
      runs: () => recentRuns(services.session.journal(), 100).toReversed(),
      episodes: () => selectNumbers(services.session.journal(), 'SELECT count(*) FROM episodes')[0],
      /** Polls, and waits for any dream that this starts. */
      async poll() {
        await loop.poll();
        await vi.waitUntil(floorAtRest, { timeout: 50_000, interval: 5 });
      },
    };
  }

  /** Lets minutes pass, with a poll of each loop after each. */
  async function pass(minutes: number, user: 'typing' | 'away', ...loops: ReturnType<typeof start>[]) {
    for (let minute = 0; minute < minutes; minute++) {
      machine.uptimeMs += MINUTE_MS;
      machine.idleSeconds = user === 'away' ? machine.idleSeconds + 60 : minute % 2;
      await Promise.all(loops.map(({ poll }) => poll()));
    }
  }

  return { home, notes, machine, clock, writeSettings, start, pass };
}
