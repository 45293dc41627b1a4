import { LullError, messageOf } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { fromWorkerSchema, type ToWorker, type Worker } from './protocol.ts';

/** How long a worker has to stop by itself. With the poll that notices the user, it stays under 2 seconds. */
const GRACE_MS = 1200;
/** The watchdog counts ticks and not time, so that a night's sleep is not taken for a hang. */
const WATCHDOG_TICKS = 10;

/** The worker ended without an answer, so it has recorded nothing of how its job went. */
export class WorkerLost extends LullError {
  override readonly name: string = 'WorkerLost';
}

/** Sees one job through. Settles only when the process has gone, and its memory with it. */
export function supervise(worker: Worker, request: ToWorker, work: Work, patienceMs: number): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  let settle = (): void => reject(new WorkerLost('The worker process crashed.'));
  let isEnding = false;
  let silentTicks = 0;
  let grace: NodeJS.Timeout | undefined;

  function end(how: () => void): void {
    if (isEnding) return;
    isEnding = true;
    settle = how;
    worker.kill();
  }

  function stop(): void {
    const reason = messageOf(work.signal.reason);
    worker.send({ type: 'stop', reason });
    grace = setTimeout(() => end(() => reject(new WorkerLost(reason))), GRACE_MS);
  }

  const watchdog = setInterval(() => {
    silentTicks += 1;
    if (silentTicks > WATCHDOG_TICKS) end(() => reject(new WorkerLost('The worker process hung, and was ended.')));
  }, patienceMs / WATCHDOG_TICKS);

  worker.onMessage((data) => {
    const { data: message } = fromWorkerSchema.safeParse(data);
    if (!message) return;
    silentTicks = 0;
    if (message.type === 'progress') return work.report(message.progress);
    const { reply } = message;
    end(() => (reply.ok ? resolve(reply.value) : reject(new LullError(reply.message))));
  });

  worker.onExit(() => {
    clearInterval(watchdog);
    clearTimeout(grace);
    work.signal.removeEventListener('abort', stop);
    settle();
  });

  worker.send(request);
  if (work.signal.aborted) stop();
  else work.signal.addEventListener('abort', stop);
  return promise;
}
