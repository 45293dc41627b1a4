import type { Command } from 'commander';
import { localDate, localTime } from '../../contract/dates.ts';
import type { FolderStatus, Run, Status } from '../../contract/status.ts';
import { findHome } from '../../home/data-folder.ts';
import { foldersGiven, reportingCommand, runInSession } from '../run.ts';
import { bold, dim, plain, warn } from '../terminal.ts';

const RUNS_PRINTED = 10;

export function runLine({ atMs, name, outcome, reason }: Run): string {
  return `${localDate(atMs)} ${localTime(atMs)}  ${name}: ${outcome}${reason ? `  ${dim(reason)}` : ''}`;
}

function folderLine({ path, problem, lastRead }: FolderStatus): string {
  const counts = lastRead && `${lastRead.notes} notes, ${lastRead.links} links, ${lastRead.skipped} skipped`;
  return plain(problem ?? `${path}: ${counts ?? 'not read yet'}`);
}

function section(title: string, lines: readonly string[]): string {
  return [bold(title), ...(lines.length > 0 ? lines : ['Nothing to show.']).map((line) => `  ${line}`)].join(
    '\n',
  );
}

function statusText(status: Status): string {
  const sources = status.idleSources.map(
    ({ name, inUse, health, detail }) => `${name}: ${health}${inUse ? ', in use' : ''}  ${dim(detail)}`,
  );
  const notices = new Set([...status.notices.map(({ message }) => message), ...status.unmatchedExclusions]);
  return [
    section('Status', [
      plain(`${status.reason} ${status.next}`),
      `Unread: ${status.unread}`,
      `Power: ${status.power}`,
      `Data folder: ${plain(status.dataFolder)}`,
    ]),
    section('Idle sources', sources),
    section('Folders', status.folders.map(folderLine)),
    section('Last runs', status.runs.slice(0, RUNS_PRINTED).map(runLine)),
    ...(notices.size > 0 ? [section('Notices', [...notices].map(plain))] : []),
    dim('Lull dreams by itself only while the app or `lull watch` is running.'),
  ].join('\n\n');
}

export function doctorCommand(program: Command): void {
  reportingCommand(
    program,
    'doctor',
    'check idle time, power, settings and folders, and list the last runs',
  ).action((_, command: Command) =>
    runInSession(command, async (session, work) => {
      const { diagnose } = await import('../../runtime/diagnose.ts');
      const context: typeof session.context = () => session.context(foldersGiven(command));
      const { status, fault } = await diagnose(findHome(), { ...session, context }, work);
      if (fault !== null) {
        warn(fault);
        process.exitCode = 1;
      }
      return { json: status, text: () => statusText(status) };
    }),
  );
}
