import { fork } from 'node:child_process';
import type { Worker } from './protocol.ts';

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
