import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { modelFile, tool, type TestModel } from './real-models.ts';

/** Starts a server on a free port of the loopback interface, and waits until `readyPath` answers. */
export async function startServer(
  command: string,
  readyPath: string,
  invocation: (port: number) => { args: string[]; env?: Record<string, string> },
) {
  const port = await getPort({ host: '127.0.0.1' });
  const { args, env } = invocation(port);
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
  const exited = once(child, 'exit');
  const origin = `http://127.0.0.1:${port}`;
  const isReady = () =>
    fetch(origin + readyPath).then(
      (reply) => reply.ok,
      () => false,
    );
  await once(child, 'spawn');
  while (!(await isReady())) {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`${command} did not start.`);
    await sleep(100);
  }
  return {
    origin,
    url: `${origin}/v1`,
    [Symbol.asyncDispose]: async () => {
      child.kill();
      await exited;
    },
  };
}

export function startLlamaServer(model: TestModel, ...flags: string[]) {
  return startServer(tool('llama-server'), '/health', (port) => ({
    args: ['--model', modelFile(model), '--host', '127.0.0.1', '--port', String(port)]
      .concat('--ctx-size', '4096', '--parallel', '1', '--threads', process.env.LULL_MODEL_THREADS ?? '1')
      .concat(flags),
  }));
}
