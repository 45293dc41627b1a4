import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Work } from '../../contract/work.ts';
import { packageFile } from '../../home/paths.ts';
import { parseFile, type ParseRequest, type ParseResult, type ParseSettings } from './parse-file.ts';

const THREAD_FILE = packageFile(
  import.meta.filename.endsWith('.ts') ? 'app/notes/index/parse-thread.ts' : 'out/parser/parse-thread.js',
);

// Work is counted in bytes of Markdown. A core parses about five million in a second.

/** What opening a file and parsing an empty note come to. */
const FILE_WORK = 500;
const BATCH_WORK = 50_000;
/** What repays a thread, which has to load the parser and compile it anew. */
const THREAD_WORK = 3_000_000;
/** The calling thread could not save what more of them parse. */
const MAX_THREADS = 3;
/** Enough to keep a thread busy while the calling one saves. */
const BATCHES_AHEAD = 6;
const POLL_MS = 2;
/** V8 would let each thread collect a hundred megabytes of garbage. */
const YOUNG_HEAP_MB = 24;

export interface ThreadData {
  readonly settings: ParseSettings;
  readonly port: MessagePort;
}

interface Thread {
  readonly worker: Worker;
  readonly port: MessagePort;
  /** How many batches it has yet to answer. */
  owed: number;
}

const workOf = ({ size }: ParseRequest): number => FILE_WORK + size;

/** How many threads to start beside the calling one. Work that nobody waits for leaves half the cores alone. */
export function threadsFor(
  requests: readonly ParseRequest[],
  { isBackground }: Pick<Work, 'isBackground'>,
  cores = availableParallelism(),
): number {
  const total = requests.reduce((sum, request) => sum + workOf(request), 0);
  const usable = isBackground ? Math.ceil(cores / 2) : cores;
  return Math.min(usable - 1, MAX_THREADS, Math.floor(total / THREAD_WORK));
}

/** Parses files on the calling thread and on `threadCount` more. Gives each result as it comes, in no fixed order. */
export async function* parseFiles(
  requests: readonly ParseRequest[],
  settings: ParseSettings,
  threadCount: number,
  signal: AbortSignal,
): AsyncGenerator<ParseResult> {
  const waiting = requests.toReversed();
  const failure = new AbortController();
  const threads = Array.from({ length: threadCount }, () => startThread(settings, failure));
  try {
    for (let ahead = 0; ahead < BATCHES_AHEAD; ahead++) for (const thread of threads) send(thread, waiting);
    while (waiting.length > 0 || threads.some(({ owed }) => owed > 0)) {
      const results = threads.flatMap((thread) => receive(thread, waiting));
      const own = results.length === 0 && waiting.pop();
      if (own) yield parseFile(own, settings);
      else if (results.length > 0) yield* results;
      else await setTimeout(POLL_MS).then(() => signal.throwIfAborted());
      failure.signal.throwIfAborted();
    }
  } finally {
    for (const { worker } of threads) void worker.terminate();
  }
}

function startThread(settings: ParseSettings, failure: AbortController): Thread {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(THREAD_FILE, {
    workerData: { settings, port: port2 } satisfies ThreadData,
    transferList: [port2],
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  worker.on('error', (error) => failure.abort(error));
  return { worker, port: port1, owed: 0 };
}

/** Takes a batch off the end of `waiting`. */
function send(thread: Thread, waiting: ParseRequest[]): void {
  const batch: ParseRequest[] = [];
  for (let work = 0; work < BATCH_WORK;) {
    const request = waiting.pop();
    if (!request) break;
    batch.push(request);
    work += workOf(request);
  }
  if (batch.length === 0) return;
  thread.owed++;
  thread.port.postMessage(batch);
}

/** The results of the thread's oldest batch, if they have come, in return for which it is sent another. */
function receive(thread: Thread, waiting: ParseRequest[]): ParseResult[] {
  const reply = receiveMessageOnPort(thread.port);
  if (!reply) return [];
  thread.owed--;
  send(thread, waiting);
  return reply.message as ParseResult[];
}
