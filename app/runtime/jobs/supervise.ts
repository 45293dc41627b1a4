import { messageOf } from '../../contract/errors.ts';
import type { Reply } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { fromWorkerSchema, type ToWorker, type Worker } from './protocol.ts';

/** How long a worker has to stop by itself. With the poll that notices the user, it stays under 2 seconds. */
const GRACE_MS = 1200;
/** The watchdog counts ticks and not time, so that a night's sleep is not taken for a hang. */
const WATCHDOG_TICKS = 10;

/** A reply, or what stands in for one when the worker gave none. */
type Ending = Reply | { readonly ok: false; readonly message: string; readonly isLost: true };

function lost(message: string): Ending {
  return { ok: false, message, isLost: true };
}

/** Sees one job through. Resolves when the worker has been handed back, or else has gone, and its memory with it. */
export function supervise(
  worker: Worker,
  request: ToWorker,
  work: Work,
  patienceMs: number,
): Promise<Ending> {
  const { promise, resolve } = Promise.withResolvers<Ending>();
  let ending: Ending | undefined;
  let silentTicks = 0;
  let grace: NodeJS.Timeout | undefined;

  function end(how: Ending): void {
    ending ??= how;
    worker.kill();
  }

  function settle(how: Ending): void {
    clearInterval(watchdog);
    clearTimeout(grace);
    work.signal.removeEventListener('abort', stop);
    resolve(how);
  }

  function stop(): void {
    const reason = messageOf(work.signal.reason);
    worker.send({ type: 'stop', reason });
    grace = setTimeout(() => end(lost(reason)), GRACE_MS);
  }

  const watchdog = setInterval(() => {
    silentTicks += 1;
    if (silentTicks > WATCHDOG_TICKS) end(lost('The worker process hung, and was ended.'));
  }, patienceMs / WATCHDOG_TICKS);

  worker.onMessage((data) => {
    const { data: message } = fromWorkerSchema.safeParse(data);
    if (!message) return;
    silentTicks = 0;
    if (message.type === 'progress') work.report(message.progress);
    else if (!worker.release || ending || work.signal.aborted) end(message.reply);
    else {
      worker.release();
      settle(message.reply);
    }
  });
  worker.onExit(() => settle(ending ?? lost('The worker process crashed.')));

  worker.send(request);
  if (work.signal.aborted) stop();
  else work.signal.addEventListener('abort', stop);
  return promise;
}
