import { utilityProcess } from 'electron';
import { MINUTE_MS } from '../contract/dates.ts';
import type { Home } from '../home/data-folder.ts';
import { packageFile } from '../home/paths.ts';
import type { LaunchWorker, Worker } from '../runtime/jobs/protocol.ts';
import { createLog } from '../runtime/log.ts';
import type { ModelKey } from './model-key.ts';
import type { AppWindow } from './window/window.ts';

/** After this long without a job, the window has only been left open. */
const IDLE_LIFE_MS = 10 * MINUTE_MS;

interface Utility extends Worker {
  readonly dropListeners: () => void;
}

/**
 * A long job gets a worker of its own. While the window is in use, one worker stays and runs its jobs in turn: a start
 * takes longer than most of them, and it remembers the folders that it has read.
 */
export function createLauncher(home: Home, window: AppWindow, modelKey: ModelKey): LaunchWorker {
  const env = { ...process.env, LULL_HOME: home.root };
  let idle: Utility | null = null;
  let expiry: NodeJS.Timeout | undefined;

  function takeIdle(): Utility | null {
    const taken = idle;
    idle = null;
    clearTimeout(expiry);
    taken?.dropListeners();
    return taken;
  }
  const windowWorker = (): Utility => takeIdle() ?? launchUtility('Lull window worker', env);

  function keep(worker: Utility): void {
    worker.dropListeners();
    if (idle || !window.current()) return worker.kill();
    idle = worker;
    worker.onExit(takeIdle);
    expiry = setTimeout(() => takeIdle()?.kill(), IDLE_LIFE_MS);
  }

  window.events.on('opened', () => keep(windowWorker())).on('closed', () => takeIdle()?.kill());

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
    const worker = windowWorker();
    return { ...worker, release: () => keep(worker) };
  };
}

function launchUtility(serviceName: string, env: NodeJS.ProcessEnv): Utility {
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
    dropListeners: () => child.removeAllListeners('message').removeAllListeners('exit'),
    kill,
  };
}
