import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import type { Context } from '../../actions/context.ts';
import { LullError } from '../../contract/errors.ts';
import { jobs } from '../../contract/ipc.ts';
import type { Progress, Work } from '../../contract/work.ts';
import { findHome } from '../../home/data-folder.ts';
import { createLog, toReply } from '../log.ts';
import { openSession } from '../session.ts';
import { jobActions } from './actions.ts';
import { toWorkerSchema, type FromWorker, type ToWorker } from './protocol.ts';

/** Often enough for a progress bar, and seldom enough to leave the tray alone. */
const PROGRESS_EVERY_MS = 200;

/** The worker's side. Gives the listener for its parent's messages. A worker that was stopped gets no further job. */
export function serveJob(post: (message: FromWorker) => void): (data: unknown) => void {
  const stopper = new AbortController();
  const lastReads: Context['lastReads'] = new Map();
  let last = { label: '', atMs: 0 };
  let held: NodeJS.Timeout | undefined;

  function send(progress: Progress): void {
    last = { label: progress.label, atMs: performance.now() };
    post({ type: 'progress', progress });
  }

  /** A report that comes too soon is held, not dropped: it may be the last before a long wait for a model. */
  function report(progress: Progress): void {
    clearTimeout(held);
    const waitMs = progress.label === last.label ? last.atMs + PROGRESS_EVERY_MS - performance.now() : 0;
    if (waitMs > 0) held = setTimeout(send, waitMs, progress);
    else send(progress);
  }

  return (data) => {
    const message = toWorkerSchema.parse(data);
    if (message.type === 'key') return void (process.env.LULL_MODEL_KEY = message.key);
    if (message.type === 'stop') return stopper.abort(new LullError(message.reason));
    if (message.isBackground) lowerPriority();
    const work = { signal: stopper.signal, report, isBackground: message.isBackground };
    void toReply(createLog(findHome()), message.name, () =>
      runJob(message, message.isBackground ? undefined : lastReads, work),
    ).then((reply) => {
      clearTimeout(held);
      post({ type: 'reply', reply });
    });
  };
}

async function runJob(
  { name, input, folders }: Extract<ToWorker, { type: 'run' }>,
  lastReads: Context['lastReads'],
  work: Work,
): Promise<unknown> {
  const action = jobActions[name] as (context: Context, input: unknown, work: Work) => unknown;
  const session = openSession(findHome());
  try {
    return await session.guard(() =>
      action({ ...session.context(folders), lastReads }, jobs[name].input.parse(input), work),
    );
  } finally {
    session.close();
  }
}

/** Lets everything else on the machine go first. */
function lowerPriority(): void {
  // On Linux each thread has its own priority, and a model's threads inherit theirs from Node's pool.
  const ids = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [process.pid];
  for (const id of ids) {
    try {
      setPriority(id, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // The thread has ended, or its priority is lower already.
    }
  }
}
