import { modelJobs } from '../../contract/calls/model.ts';
import { MINUTE_MS } from '../../contract/dates.ts';
import { LullError, messageOf } from '../../contract/errors.ts';
import { jobs, type Input, type JobName, type Output } from '../../contract/ipc.ts';
import type { Progress } from '../../contract/work.ts';
import type { LaunchWorker } from './protocol.ts';
import { supervise } from './supervise.ts';

/** How long a job may go without reporting progress. A model's one call can take minutes. */
const PATIENCE_MS = { floor: 2 * MINUTE_MS, model: 10 * MINUTE_MS };
const REVIEW_QUEUE = 'review';

export interface JobFailure {
  readonly outcome: 'stopped' | 'failed';
  readonly reason: string;
  readonly startedMs: number;
  /** The worker crashed, hung or had to be killed. */
  readonly isLost: boolean;
}

export interface RunningJob {
  readonly name: JobName;
  readonly isBackground: boolean;
  readonly progress: Progress | null;
  readonly stop: (reason: string) => void;
}

export interface JobRunner {
  readonly run: <Name extends JobName>(
    name: Name,
    input: Input<Name>,
    signal?: AbortSignal,
  ) => Promise<Output<Name>>;
  /** Long jobs first. */
  readonly running: () => RunningJob[];
  /** Stops every job, and waits until the workers have gone. */
  readonly close: () => Promise<void>;
}

interface RunnerOptions {
  readonly launch: LaunchWorker;
  /** Stands in for the folders in the settings. */
  readonly folders?: readonly string[];
  /** A job has started or got further. */
  readonly onProgress: () => void;
  readonly onEnd: (name: JobName, failure: JobFailure | null) => void;
}

/** Jobs of one queue run in order; the queues run side by side, so that an undo never waits for a download. */
function queueOf(name: JobName): string {
  if (name in modelJobs || name === 'embed' || name === 'runCheck') return name;
  return name === 'dream' || name === 'refresh' ? 'floor' : REVIEW_QUEUE;
}

/** Runs each job in another process, so that none of its memory stays, and no crash of it matters. */
export function createJobRunner({ launch, folders, onProgress, onEnd }: RunnerOptions): JobRunner {
  const queues = new Map<string, Promise<unknown>>();
  const running = new Set<RunningJob>();
  const closing = new AbortController();

  async function execute(name: JobName, input: unknown, callerSignal?: AbortSignal): Promise<unknown> {
    const stopper = new AbortController();
    const signal = AbortSignal.any([stopper.signal, callerSignal ?? stopper.signal]);
    closing.signal.throwIfAborted();
    signal.throwIfAborted();
    const job = {
      name,
      isBackground: queueOf(name) !== REVIEW_QUEUE,
      progress: null as Progress | null,
      stop: (reason: string) => stopper.abort(new LullError(reason)),
    };
    const report = (progress: Progress): void => {
      job.progress = progress;
      onProgress();
    };
    const startedMs = Date.now();
    const worker = launch(name, job.isBackground);
    running.add(job);
    onProgress();
    const request = { type: 'run', name, input, isBackground: job.isBackground, folders } as const;
    const patienceMs = name in modelJobs ? PATIENCE_MS.model : PATIENCE_MS.floor;
    const ending = await supervise(worker, request, { signal, report }, patienceMs);
    running.delete(job);
    if (ending.ok) {
      onEnd(name, null);
      return ending.value;
    }
    const reason = signal.aborted ? messageOf(signal.reason) : ending.message;
    onEnd(name, {
      outcome: signal.aborted ? 'stopped' : 'failed',
      reason,
      startedMs,
      isLost: 'isLost' in ending,
    });
    throw new LullError(reason);
  }

  return {
    async run(name, input, signal) {
      const queue = queueOf(name);
      const result = (queues.get(queue) ?? Promise.resolve()).then(() => execute(name, input, signal));
      const forget = (): void => undefined;
      queues.set(queue, result.then(forget, forget));
      return jobs[name].output.parse(await result) as Output<typeof name>;
    },
    running: () => [...running].sort((a, b) => Number(b.isBackground) - Number(a.isBackground)),
    async close() {
      const reason = 'Lull was quit.';
      closing.abort(new LullError(reason));
      for (const job of running) job.stop(reason);
      await Promise.all(queues.values());
    },
  };
}
