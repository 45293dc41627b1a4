import type { Command } from 'commander';
import { sentenceModelStatus } from '../../actions/model/status.ts';
import type { SentenceModelStatus } from '../../contract/calls/model.ts';
import { localDate, localTime } from '../../contract/dates.ts';
import { projectName } from '../../contract/folder-names.ts';
import type { FolderStatus, Run, Status } from '../../contract/status.ts';
import type { Work } from '../../contract/work.ts';
import { findHome } from '../../home/data-folder.ts';
import type { Session } from '../../runtime/session.ts';
import { foldersGiven, reportingCommand, runInSession, type Report } from '../run.ts';
import { sentenceModelLines } from '../sentence-models.ts';
import { bold, dim, plain, warn } from '../terminal.ts';

const RUNS_PRINTED = 10;

export function runLine({ atMs, name, outcome, reason }: Run): string {
  return `${localDate(atMs)} ${localTime(atMs)}  ${name}: ${outcome}${reason ? `  ${dim(reason)}` : ''}`;
}

function folderLine({ path, problem, lastRead }: FolderStatus): string {
  const project = projectName(path);
  const counts = lastRead && `${lastRead.notes} notes, ${lastRead.links} links, ${lastRead.skipped} skipped`;
  return plain(
    problem ?? `${project === undefined ? path : `${project} (${path})`}: ${counts ?? 'not read yet'}`,
  );
}

function section(title: string, lines: readonly string[]): string {
  return [bold(title), ...(lines.length > 0 ? lines : ['Nothing to show.']).map((line) => `  ${line}`)].join(
    '\n',
  );
}

function statusText(status: Status, sentenceModels: SentenceModelStatus | null): string {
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
    ...(sentenceModels ? [section('Echoes', sentenceModelLines(sentenceModels))] : []),
    section('Last runs', status.runs.slice(0, RUNS_PRINTED).map(runLine)),
    ...(notices.size > 0 ? [section('Notices', [...notices].map(plain))] : []),
    dim('Lull dreams by itself only while the app or `lull watch` is running.'),
  ].join('\n\n');
}

async function diagnosis(command: Command, session: Session, work: Work): Promise<Report> {
  const { diagnose } = await import('../../runtime/diagnose.ts');
  const context: typeof session.context = () => session.context(foldersGiven(command));
  const { status, fault } = await diagnose(findHome(), { ...session, context }, work);
  if (fault !== null) {
    warn(fault);
    process.exitCode = 1;
  }
  // Without any folder's status, the settings or the journal may be what is broken.
  const isReadable = fault === null || status.folders.length > 0;
  const sentenceModels = isReadable ? sentenceModelStatus(context()) : null;
  return { json: { ...status, sentenceModels }, text: () => statusText(status, sentenceModels) };
}

/** Warns of nothing beside its text: a warning names paths, and would be pasted along with it. */
async function textForBugReport(command: Command, { signal }: Work): Promise<Report> {
  const { bugReport } = await import('../../runtime/report/report.ts');
  const { childServices } = await import('../../runtime/watch.ts');
  const services = childServices(findHome(), foldersGiven(command));
  signal.addEventListener('abort', () => void services.jobs.close());
  const report = await bugReport(services).finally(services.session.close);
  signal.throwIfAborted();
  return { json: { report }, text: () => report };
}

export function doctorCommand(program: Command): void {
  reportingCommand(program, 'doctor', 'check idle time, power, settings and folders, and list the last runs')
    .option('--report', 'print a text for a bug report, with nothing of your notes and no name, path or key')
    .action(({ report }: { report?: boolean }, command: Command) =>
      runInSession(command, (session, work) =>
        report ? textForBugReport(command, work) : diagnosis(command, session, work),
      ),
    );
}
