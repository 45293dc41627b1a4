import { EventEmitter } from 'node:events';
import type { JobName } from '../contract/ipc.ts';
import type { Run } from '../contract/status.ts';
import type { Home } from '../home/data-folder.ts';
import { recentRuns, recordRun } from '../journal/upkeep/status.ts';
import type { LaunchWorker } from './jobs/protocol.ts';
import { createJobRunner, type JobFailure, type JobRunner } from './jobs/runner.ts';
import { createLog, type Log } from './log.ts';
import { openSession, type Session } from './session.ts';

interface Events {
  /** The status may have changed. */
  status: [];
  'job-ended': [name: JobName];
  /** The user has come back after an absence. */
  back: [];
}

/** What a process that stays running, the app or `lull watch`, is made of. */
export interface Services {
  readonly home: Home;
  readonly session: Session;
  readonly log: Log;
  readonly jobs: JobRunner;
  readonly events: EventEmitter<Events>;
  /** Never throws: a run may have failed just because the journal cannot be written. */
  readonly record: (run: Omit<Run, 'atMs'>) => void;
}

/** `folders` stands in for those in the settings. */
export function createServices(home: Home, launch: LaunchWorker, folders?: readonly string[]): Services {
  const opened = openSession(home);
  const session: Session = { ...opened, context: () => opened.context(folders) };
  const log = createLog(home);
  const events = new EventEmitter<Events>();

  function record(what: Omit<Run, 'atMs'>): void {
    const run = { ...what, atMs: Date.now() };
    log.info(`${run.name}: ${run.outcome}. ${run.reason ?? ''}`.trim());
    try {
      recordRun(session.journal(), run);
    } catch (error) {
      log.error('The run could not be recorded.', error);
    }
    events.emit('status');
  }

  const jobs = createJobRunner({
    launch,
    folders,
    onProgress: () => events.emit('status'),
    onEnd(name, failure) {
      // The failure of another job is shown to whoever asked for it, and is no run.
      const isRun =
        failure?.isLost ||
        name === 'dream' ||
        name === 'sleep' ||
        (name === 'embed' && failure?.outcome === 'failed');
      if (failure && isRun && !isRecorded(session, failure)) {
        record({ name, outcome: failure.outcome, reason: failure.reason });
      }
      events.emit('job-ended', name);
      events.emit('status');
    },
  });

  return { home, session, log, jobs, events, record };
}

/** A job records its own run where it can. */
function isRecorded(session: Session, { reason, startedMs }: JobFailure): boolean {
  try {
    const [last] = recentRuns(session.journal(), 1);
    return last?.reason === reason && last.atMs >= startedMs;
  } catch {
    return false;
  }
}
