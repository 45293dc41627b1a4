import { modelJobs } from '../contract/calls/model.ts';
import { MINUTE_MS } from '../contract/dates.ts';
import type { Home } from '../home/data-folder.ts';
import type { LaunchWorker, Worker } from '../runtime/jobs/protocol.ts';
import { workerEnvironment } from './model-shell.ts';
import { launchUtility } from './utility-launcher.ts';
import type { AppWindow } from './window.ts';

/** After this long without a job, the window has only been left open. */
const SPARE_LIFE_MS = 3 * MINUTE_MS;

/** While the window is in use, one worker waits ready for its next job: a start takes longer than most jobs. */
export function createLauncher(home: Home, window: AppWindow): LaunchWorker {
  const env = { ...process.env, LULL_HOME: home.root };
  const launchForWindow = (): Worker => launchUtility('Lull window worker', env);
  let spare: Worker | null = null;
  let expiry: NodeJS.Timeout | undefined;

  function takeSpare(): Worker | null {
    const taken = spare;
    spare = null;
    clearTimeout(expiry);
    return taken;
  }

  function prepareSpare(): void {
    if (spare || !window.current()) return;
    const worker = (spare = launchForWindow());
    worker.onExit(() => spare === worker && takeSpare());
    expiry = setTimeout(() => takeSpare()?.kill(), SPARE_LIFE_MS);
  }

  window.events.on('opened', prepareSpare).on('closed', () => takeSpare()?.kill());

  return (name, isBackground) => {
    if (isBackground) {
      return launchUtility('Lull worker', { ...env, ...(name in modelJobs && workerEnvironment(home)) });
    }
    const worker = takeSpare() ?? launchForWindow();
    worker.onExit(prepareSpare);
    return worker;
  };
}
