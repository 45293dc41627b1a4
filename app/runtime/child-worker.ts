// The entry point of the processes that run the jobs of `lull watch`.
import { serveJob } from './jobs/serve.ts';

process.on(
  'message',
  serveJob((message) => process.send?.(message)),
);
process.on('disconnect', () => process.exit());
// Ctrl+C reaches the whole process group. The parent then stops the job in good order.
process.on('SIGINT', () => undefined);
