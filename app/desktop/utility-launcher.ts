import { utilityProcess } from 'electron';
import { packageFile } from '../home/paths.ts';
import type { Worker } from '../runtime/jobs/protocol.ts';

export function launchUtility(serviceName: string, env: NodeJS.ProcessEnv): Worker {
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
