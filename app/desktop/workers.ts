import { utilityProcess } from 'electron';
import { MINUTE_MS } from '../contract/dates.ts';
import type { Home } from '../home/data-folder.ts';
import { packageFile } from '../home/paths.ts';
import type { LaunchWorker, Worker } from '../runtime/jobs/protocol.ts';
import { createLog } from '../runtime/log.ts';
import type { ModelKey } from './model-key.ts';
import type { AppWindow } from './window/window.ts';

/** After this long without a job, the window has only been left open. */
const SPARE_LIFE_MS = 3 * MINUTE_MS;

/** While the window is in use, one worker waits ready for its next job: a start takes longer than most jobs. */
export function createLauncher(home: Home, window: AppWindow, modelKey: ModelKey): LaunchWorker {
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

  /** Holds the job back until the keychain has answered. Meanwhile it can be stopped like any other. */
  function withModelKey(worker: Worker): Worker {
    const keySent = modelKey.read().then(
      (key) => key !== null && worker.send({ type: 'key', key }),
      // The job goes on without it, and the server's refusal is recorded as its reason.
      (error: unknown) => createLog(home).error('The keychain did not give the key.', error),
    );
    return { ...worker, send: (message) => void keySent.then(() => worker.send(message)) };
  }

  return (name, isBackground) => {
    if (isBackground) {
      const worker = launchUtility('Lull worker', env);
      return name === 'sleep' || name === 'checkModel' ? withModelKey(worker) : worker;
    }
    const worker = takeSpare() ?? launchForWindow();
    worker.onExit(prepareSpare);
    return worker;
  };
}

function launchUtility(serviceName: string, env: NodeJS.ProcessEnv): Worker {
  const child = utilityProcess.fork(packageFile('out/desktop/worker.js'), [], {
    env,
    serviceName,
  });

  function kill(): void {
    if (child.pid === undefined) return void child.once('spawn', kill);
    try {
      // Electron's own `kill` asks politely, which a stopped process never hears.
      process.kill(child.pid, 'SIGKILL');
    } catch {
      // It has just exited by itself.
    }
  }

  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', listener),
    kill,
  };
}
