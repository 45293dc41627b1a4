// Dreams, judges, links and undoes without rest, and prints each verdict once Lull has acknowledged it.
import { writeSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { unwatched } from '../../app/contract/work.ts';
import { findHome } from '../../app/home/data-folder.ts';
import { jobActions } from '../../app/runtime/jobs/actions.ts';
import { queryActions } from '../../app/runtime/queries.ts';
import { openSession } from '../../app/runtime/session.ts';

// Node would write it at the exit, which a kill forestalls.
flushCompileCache();

const say = (event: object) => writeSync(1, `${JSON.stringify(event)}\n`);
const context = openSession(findHome()).context();
const unjudged = context.journal
  .prepare('SELECT id FROM fragments WHERE verdict IS NULL AND retired IS NULL')
  .pluck();

async function link(id: number) {
  const [plan] = await jobActions.previewWrite(context, { id }, unwatched);
  say({ doing: 'write', edit: plan.changes[0] });
  await jobActions.write(context, { id, plan }, unwatched);
  say({ doing: 'undo' });
  await jobActions.undo(context, { id }, unwatched);
}

await jobActions.refresh(context, undefined, unwatched);
for (;;) {
  if (unjudged.get() === undefined) {
    say({ doing: 'dream' });
    await jobActions.dream(context, { trigger: 'asked' }, unwatched);
  }
  for (const id of unjudged.all()) {
    say({ doing: 'verdict' });
    const { verdict } = await queryActions[id % 2 ? 'promote' : 'dismiss'](context, { id }, unwatched);
    say({ doing: 'verdict', id, verdict });
    if (verdict === 'promoted') await link(id);
  }
}
