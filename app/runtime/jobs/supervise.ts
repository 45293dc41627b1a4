import { messageOf } from '../../contract/errors.ts';
import type { Reply } from '../../contract/ipc.ts';
import type { Work } from '../../contract/work.ts';
import { fromWorkerSchema, type ToWorker, type Worker } from './protocol.ts';

/** How long a worker has to stop by itself. With the poll that notices the user, it stays under 2 seconds. */
const GRACE_MS = 1200;
/** The watchdog counts ticks and not time, so that a night's sleep is not taken for a hang. */
const WATCHDOG_TICKS = 10;

/** The worker ended without a reply, so it has recorded nothing of how its job went. */
export interface Loss {
  readonly outcome: 'stopped' | 'failed';
  readonly message: string;
}

/** Sees one job through. Resolves only when the process has gone, and its memory with it. */
export function supervise(
  worker: Worker,
  request: ToWorker,
  work: Work,
  patienceMs: number,
): Promise<Reply | Loss> {
  const { promise, resolve } = Promise.withResolvers<Reply | Loss>();
  let ending: Reply | Loss | undefined;
  let silentTicks = 0;
  let grace: NodeJS.Timeout | undefined;

  function end(how: Reply | Loss): void {
    ending ??= how;
    worker.kill();
  }

  function stop(): void {
    const reason = messageOf(work.signal.reason);
    worker.send({ type: 'stop', reason });
    grace = setTimeout(() => end({ outcome: 'stopped', message: reason }), GRACE_MS);
  }

  const watchdog = setInterval(() => {
    silentTicks += 1;
    if (silentTicks > WATCHDOG_TICKS)
      end({ outcome: 'failed', message: 'The worker process hung, and was ended.' });
  }, patienceMs / WATCHDOG_TICKS);

  worker.onMessage((data) => {
    const { data: message } = fromWorkerSchema.safeParse(data);
    if (!message) return;
    silentTicks = 0;
    if (message.type === 'progress') work.report(message.progress);
    else end(message.reply);
  });

  worker.onExit(() => {
    clearInterval(watchdog);
    clearTimeout(grace);
    work.signal.removeEventListener('abort', stop);
    resolve(ending ?? { outcome: 'failed', message: 'The worker process crashed.' });
  });

  worker.send(request);
  if (work.signal.aborted) stop();
  else work.signal.addEventListener('abort', stop);
  return promise;
}
