import { once } from 'node:events';
import type { Home } from '../actions/context.ts';
import { LullError } from '../contract/errors.ts';
import { launchChild } from './jobs/child-launcher.ts';
import { createLoop } from './loop.ts';
import { packageFile } from './package-file.ts';
import { systemSensors } from './sensors.ts';
import { createServices } from './services.ts';
import { createSummary, type Summary } from './status.ts';

export interface WatchOptions {
  readonly home: Home;
  /** Stands in for the folders in the settings. */
  readonly folders?: readonly string[];
  readonly signal: AbortSignal;
  /** Called after every poll, and whenever else something may have changed. */
  readonly onStatus: (summary: Summary) => void;
}

/** The app's schedule without Electron, until `signal` ends it. Only a fault at the very start is thrown. */
export async function watch({ home, folders, signal, onStatus }: WatchOptions): Promise<void> {
  const services = createServices(home, () => launchChild(packageFile('out/cli/child-worker.js')), folders);
  const { session, events, jobs } = services;
  const loop = createLoop(services, systemSensors());
  try {
    const context = await session.guard(() => session.context());
    if (context.folders.length === 0) {
      throw new LullError(
        `No folder of notes is chosen. Give --notes, or set "notes" in ${home.settingsFile}.`,
      );
    }
    const summarize = createSummary(services);
    events.on('status', () => onStatus(summarize(loop.outlook(), jobs.running())));
    await loop.poll();
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    events.removeAllListeners();
    await loop.close();
  }
}
