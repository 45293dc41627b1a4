import { fork } from 'node:child_process';
import { once } from 'node:events';
import { LullError } from '../contract/errors.ts';
import type { Home } from '../home/data-folder.ts';
import { packageFile } from '../home/paths.ts';
import type { Worker } from './jobs/protocol.ts';
import { createLoop } from './loop.ts';
import { systemSensors } from './sensors.ts';
import { createServices, type Services } from './services.ts';
import { createSummary, type Summary } from './status.ts';

interface WatchOptions {
  readonly home: Home;
  /** Stands in for the folders in the settings. */
  readonly folders?: readonly string[];
  readonly signal: AbortSignal;
  /** Called after every poll, and whenever else something may have changed. */
  readonly onStatus: (summary: Summary) => void;
}

/** The app's schedule without Electron, until `signal` ends it. Only a fault at the very start is thrown. */
export async function watch({ home, folders, signal, onStatus }: WatchOptions): Promise<void> {
  const services = childServices(home, folders);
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

/** Services whose jobs run in child processes, for a command. */
export function childServices(home: Home, folders?: readonly string[]): Services {
  return createServices(home, () => launchChild(packageFile('out/cli/child-worker.js')), folders);
}

export function launchChild(script: string, env: NodeJS.ProcessEnv = process.env): Worker {
  const child = fork(script, {
    env,
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return {
    // A message to a process that has gone is dropped: its exit tells the rest.
    send: (message) => child.send(message, () => undefined),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', listener).once('error', listener),
    kill: () => child.kill('SIGKILL'),
  };
}
