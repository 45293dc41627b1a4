import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import type { Context } from '../actions/context.ts';
import { localDateSchema } from '../contract/dates.ts';
import { LullError, messageOf } from '../contract/errors.ts';
import { tidyIdSchema } from '../contract/tidy.ts';
import type { Work } from '../contract/work.ts';
import { isLeftOut } from '../home/chosen-folders.ts';
import { findHome } from '../home/data-folder.ts';
import { adHocFolders, folderStatuses, knownFolders } from '../journal/notes/folders.ts';
import { takeUnprintedNotices } from '../journal/upkeep/status.ts';
import { openSession, type Session } from '../runtime/session.ts';
import { warn, watchFromTerminal } from './terminal.ts';

const EXIT_STOPPED = 130;

const commonOptions = z.object({ notes: z.array(z.string()).optional(), json: z.boolean().optional() });

/** What a command found, for a program and for a person. */
export interface Report {
  readonly json: unknown;
  readonly text: () => string;
}

export function notesOption(): Option {
  return new Option('--notes <dir>', 'use this folder, not those in the settings; may be repeated').argParser(
    (dir, dirs?: string[]) => [...(dirs ?? []), dir],
  );
}

/** Adds a command that takes `--notes` and `--json`. */
export function reportingCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(notesOption())
    .option('--json', 'print JSON');
}

/** Also takes in the folders that were dreamt over through `--notes`, unless `--notes` names some now. */
export function withAdHocFolders(context: Context, command: Command): Context {
  return foldersGiven(command) ? context : withMoreFolders(context, adHocFolders(context.journal));
}

function withMoreFolders(context: Context, more: readonly string[]): Context {
  const wanted = more.filter((folder) => !isLeftOut(context.settings, folder));
  return { ...context, folders: [...new Set([...context.folders, ...wanted])] };
}

/** The same for a command that is given an item's id, which may be from a folder that `--notes` has only listed. */
export function withListedFolders(context: Context, command: Command): Context {
  if (foldersGiven(command)) return context;
  const listed = knownFolders(context.journal).flatMap(({ path, adHoc }) => (adHoc ? path : []));
  return withMoreFolders(context, listed);
}

export function foldersGiven(command: Command): string[] | undefined {
  return commonOptions.parse(command.opts()).notes;
}

/** Gives a command the data folder and prints its report, if it has one. A failure becomes one line and an exit code. */
export async function runInSession(
  command: Command,
  use: (session: Session, work: Work) => Promise<Report | void>,
): Promise<void> {
  const home = findHome();
  const session = openSession(home);
  const work = watchFromTerminal();
  try {
    const report = await use(session, work).finally(work.finish);
    if (report)
      console.log(commonOptions.parse(command.opts()).json ? JSON.stringify(report.json) : report.text());
  } catch (error) {
    process.exitCode = work.signal.aborted ? EXIT_STOPPED : 1;
    warn(work.signal.aborted ? 'Stopped. What was done so far is kept.' : messageOf(error));
    if (!work.signal.aborted && !(error instanceof LullError)) {
      const { createLog } = await import('../runtime/log.ts');
      createLog(home).error(`lull ${command.name()} failed.`, error);
    }
  } finally {
    session.close();
  }
}

/** Runs an action over the folders in view. What the user should know beside its result goes to stderr. */
export function run(
  command: Command,
  action: (context: Context, work: Work) => Report | Promise<Report>,
): Promise<void> {
  return runInSession(command, (session, work) =>
    session.guard(async () => {
      const context = session.context(foldersGiven(command));
      const printNotices = (): void => takeUnprintedNotices(context.journal).forEach(warn);
      printNotices();
      const report = await action(context, work);
      for (const { problem } of folderStatuses(context.journal, context.folders)) if (problem) warn(problem);
      printNotices();
      return report;
    }),
  );
}

/** `expected` completes "It must be …". */
function parsedBy<T>(schema: z.ZodType<T>, expected: string): (value: string) => T {
  return (value) => {
    const result = schema.safeParse(value);
    if (!result.success) throw new InvalidArgumentError(`It must be ${expected}.`);
    return result.data;
  };
}

const digits = z
  .string()
  .regex(/^-?\d+$/)
  .transform(Number);

export const idArgument = parsedBy(
  digits.pipe(z.int().positive()),
  'the number that `lull log` shows for a fragment',
);
export const itemIdArgument = parsedBy(tidyIdSchema, 'the id that `lull tidy` shows for an item');
export const anyIdArgument = parsedBy(
  digits.pipe(z.int().positive()).or(tidyIdSchema),
  'the number that `lull log` shows for a fragment, or the id that `lull tidy` shows for an item',
);
export const questionArgument = parsedBy(
  digits.pipe(z.int().positive()),
  'the number that `lull sleep-on --list` shows for a question',
);
export const seedArgument = parsedBy(digits.pipe(z.int()), 'a whole number');
export const dateArgument = parsedBy(localDateSchema, 'a date such as 2027-03-14');

export function countArgument(most: number): (value: string) => number {
  return parsedBy(digits.pipe(z.int().min(1).max(most)), `a whole number from 1 to ${most}`);
}
