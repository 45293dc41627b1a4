import type { Command } from 'commander';
import { localDate, localTime } from '../../contract/dates.ts';
import { findHome } from '../../home/data-folder.ts';
import type { Summary } from '../../runtime/status.ts';
import { foldersGiven, reportingCommand, runInSession } from '../run.ts';
import { plain } from '../terminal.ts';
import { runLine } from './doctor.ts';

/** Prints a line for each new run, and for each change of the status. */
function createPrinter(asJson: boolean): (summary: Summary) => void {
  let lastStatus = '';
  let knownRuns: Set<string> | undefined;

  return ({ state, reason, next, unread, runs }) => {
    const fresh = runs.filter((run) => knownRuns && !knownRuns.has(JSON.stringify(run)));
    // A status without runs, as malformed settings give, must not make the old ones look new later.
    if (runs.length > 0 || !knownRuns) knownRuns = new Set(runs.map((run) => JSON.stringify(run)));
    for (const run of fresh.toReversed()) console.log(asJson ? JSON.stringify({ run }) : runLine(run));

    const status = JSON.stringify({ status: { state, reason, next, unread } });
    if (status === lastStatus) return;
    lastStatus = status;
    const nowMs = Date.now();
    const waiting = unread > 0 ? ` ${unread} unread: see \`lull log\`.` : '';
    console.log(
      asJson ? status : plain(`${localDate(nowMs)} ${localTime(nowMs)}  ${reason} ${next}${waiting}`),
    );
  };
}

export function watchCommand(program: Command): void {
  reportingCommand(
    program,
    'watch',
    'dream whenever the machine is idle, without the app, until Ctrl-C',
  ).action(({ json = false }: { json?: boolean }, command: Command) =>
    runInSession(command, async (_session, { signal }) => {
      const { watch } = await import('../../runtime/watch.ts');
      await watch({
        home: findHome(),
        folders: foldersGiven(command),
        signal,
        onStatus: createPrinter(json),
      });
    }),
  );
}
