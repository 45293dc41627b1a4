// Merges two memories and undoes that without rest, and says when it starts to write.
import { writeSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { unwatched } from '../../app/contract/work.ts';
import { findHome } from '../../app/home/data-folder.ts';
import { jobActions } from '../../app/runtime/jobs/actions.ts';
import { openSession } from '../../app/runtime/session.ts';

// Node would write it at the exit, which a kill forestalls.
flushCompileCache();

const context = openSession(findHome()).context();
context.journal.function('say', (doing) => writeSync(1, `${JSON.stringify({ doing })}\n`));
context.journal.exec(`
  CREATE TEMP TRIGGER writing AFTER INSERT ON edits BEGIN SELECT say('write'); END;
  CREATE TEMP TRIGGER undoing AFTER UPDATE OF state ON edits WHEN NEW.state = 'undoing' BEGIN SELECT say('undo'); END;`);

const [id, text] = process.argv.slice(2);
for (;;) {
  await jobActions.applyItems(context, { ids: [id], choice: 'merge', text }, unwatched);
  await jobActions.undo(context, {}, unwatched);
}
