/**
 * The text for a bug report. It is built from numbers, Lull's own names for things, and `known-words.ts`.
 * No text from the user's files, settings or environment may be put into it.
 */
import { POWER_MONITOR, type ElectronProbes } from '../../../native-probes/power-monitor.ts';
import { readPower } from '../../../native-probes/power.ts';
import type { Login } from '../../contract/calls/shell.ts';
import type { Settings } from '../../contract/settings.ts';
import type { FolderStatus, Run } from '../../contract/status.ts';
import { readSettings } from '../../home/settings-file.ts';
import { folderStatuses } from '../../journal/notes/folders.ts';
import { openNotices, readSourceHealth, recentRuns } from '../../journal/upkeep/status.ts';
import { loggedErrors, timeOf } from '../log.ts';
import { idleSources } from '../sensors.ts';
import type { Services } from '../services.ts';
import { knownWordsIn, outlineOf } from './known-words.ts';
import { lastLogin } from './last-login.ts';
import { system, tryIdleSource, versions } from './machine.ts';

const LINES_SHOWN = 8;
const RUNS_SEARCHED = 500;

/** What only the app knows. */
interface AppFacts {
  readonly electron: ElectronProbes;
  readonly isPackaged: boolean;
  readonly login: Login;
}

type Source = Pick<Services, 'home' | 'session' | 'jobs'>;

/** Never fails: a report is wanted most when the settings or the journal are broken. It reads no note. */
export async function bugReport(source: Source, app?: AppFacts): Promise<string> {
  const { home, session } = source;
  const shell = app ? `The app, from a ${app.isPackaged ? 'package' : 'checkout'}` : 'The command';
  const sections = await Promise.all([
    section('Versions', () => [versions(), shell]),
    section('System', () => [...system(), `Power: ${readPower(app?.electron)}`]),
    section('Idle sources', () => idleLines(source, app)),
    section('Start at login', () => [app ? loginLine(app.login) : lastLoginLine(source)]),
    section('Model runtime', async () => [await runtimeLine(source)]),
    section('Sentence models that run', () => source.jobs.run('checkSentenceModels', undefined)),
    section('Settings', () => settingsLines(readSettings(home.settingsFile))),
    section('Folders', () => folderStatuses(session.journal(), session.context().folders).map(folderLine)),
    section('Notices', () => openNotices(session.journal()).map(({ message }) => knownWordsIn(message))),
    section('Last runs', () => recentRuns(session.journal(), LINES_SHOWN).map(runLine)),
    section('Earlier failed runs', () =>
      recentRuns(session.journal(), RUNS_SEARCHED)
        .slice(LINES_SHOWN)
        .filter(({ outcome }) => outcome === 'failed')
        .slice(0, LINES_SHOWN)
        .map(runLine),
    ),
    section('Recent errors', () => loggedErrors(home).slice(0, LINES_SHOWN)),
  ]);
  return [`Lull report, ${timeOf(Date.now())}`, ...sections].join('\n\n');
}

async function section(title: string, read: () => string[] | Promise<string[]>): Promise<string> {
  const lines = await Promise.resolve()
    .then(read)
    .catch((error: unknown) => [`Could not be checked: ${outlineOf(error)}`]);
  return [title, ...(lines.length > 0 ? lines : ['None'])].join('\n  ');
}

async function idleLines({ session }: Source, app?: AppFacts): Promise<string[]> {
  function history(name: string): string {
    try {
      const seen = readSourceHealth(session.journal(), name);
      return seen ? `; ${seen.health} since ${timeOf(seen.sinceMs)}` : '';
    } catch {
      // The sections that need the journal say what is wrong with it.
      return '';
    }
  }
  const tried = await Promise.all(
    idleSources(app?.electron).map(
      async (source) => `${source.name}: ${await tryIdleSource(source)}${history(source.name)}`,
    ),
  );
  return app ? tried : [`${POWER_MONITOR}: only the app can try it${history(POWER_MONITOR)}`, ...tried];
}

function loginLine({ enabled, problem }: Login): string {
  return `${enabled ? 'On' : 'Off'}${problem === null ? '' : `: ${knownWordsIn(problem)}`}`;
}

function lastLoginLine({ home }: Source): string {
  const login = lastLogin(home);
  return login
    ? `${loginLine(login)}, as the app found it at ${timeOf(login.atMs)}`
    : 'Only the app can tell, and it has not run yet';
}

async function runtimeLine({ jobs }: Source): Promise<string> {
  const tried = await jobs.run('tryModelRuntime', undefined);
  return `node-llama-cpp ${'backend' in tried ? `loads; back end: ${tried.backend}` : `does not load: ${tried.failure}`}`;
}

function settingsLines({ model, ...settings }: Settings): string[] {
  const figures = Object.entries(settings).flatMap(([key, value]) =>
    typeof value === 'number' || typeof value === 'boolean' ? [`${key} ${value}`] : [],
  );
  return [`Model: ${model === null ? 'none' : 'url' in model ? 'a server' : 'built in'}`, figures.join(', ')];
}

function folderLine({ problem, lastRead }: FolderStatus, index: number): string {
  const read = lastRead
    ? `${lastRead.dialect}, ${lastRead.notes} notes, ${lastRead.links} links, ${lastRead.skipped} skipped`
    : 'not read yet';
  return `${index + 1}. ${read}${problem === null ? '' : `; ${knownWordsIn(problem)}`}`;
}

function runLine({ atMs, name, outcome, reason }: Run): string {
  const cause = outcome === 'failed' && reason !== null ? `: ${knownWordsIn(reason)}` : '';
  return `${timeOf(atMs)} ${name} ${outcome}${cause}`;
}
