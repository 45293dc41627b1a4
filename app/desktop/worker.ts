// The entry point of the utility processes that run the app's jobs.
import { serveJob } from '../runtime/jobs/serve.ts';

const receive = serveJob((message) => process.parentPort.postMessage(message));
process.parentPort.on('message', (event) => receive(event.data));
