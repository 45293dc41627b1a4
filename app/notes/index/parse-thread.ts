// The entry point of the threads that parse-pool.ts starts.
import { workerData } from 'node:worker_threads';
import { parseFile, type ParseRequest } from './parse-file.ts';
import type { ThreadData } from './parse-pool.ts';

const { settings, port } = workerData as ThreadData;

port.on('message', (batch: ParseRequest[]) =>
  port.postMessage(batch.map((request) => parseFile(request, settings))),
);
