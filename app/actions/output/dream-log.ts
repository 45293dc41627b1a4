import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { codeOf, LullError, messageOf } from '../../contract/errors.ts';
import type { Work } from '../../contract/work.ts';
import { removeFile } from '../../home/files.ts';
import { resolveFolder } from '../../home/paths.ts';
import { episodesOn, markLogWritten, staleLogDays } from '../../journal/cards/episodes.ts';
import { readResonances } from '../../journal/cards/fragments.ts';
import { transact, type Journal } from '../../journal/sql.ts';
import { addNotice, setFaults } from '../../journal/upkeep/status.ts';
import { isAgentMemory } from '../../notes/find-folders.ts';
import type { Context } from '../context.ts';
import { isReplaceable, renderDreamLog, replaceSealed } from './markdown.ts';

/** What an atomic write leaves behind if its process is killed. */
const LEFTOVER_DRAFT = /^\d{4}-\d\d-\d\d\.md\.\d+$/;

function render(journal: Journal, date: string): string | null {
  const episodes = episodesOn(journal, date).map(({ time, fragmentIds }) => ({
    time,
    resonances: readResonances(journal, fragmentIds),
  }));
  return renderDreamLog(date, episodes);
}

/** Each day is written under the journal's lock, so that an older rendering can never land on a newer one. */
async function writeDays(
  journal: Journal,
  dates: readonly string[],
  work: Work,
  write: (date: string) => void,
): Promise<void> {
  for (const [done, date] of dates.entries()) {
    work.report({ label: 'Writing the dream-log', done, total: dates.length });
    transact(journal, () => write(date));
    await setImmediate();
    work.signal.throwIfAborted();
  }
}

async function writeOwn({ journal, home }: Context, work: Work): Promise<void> {
  const dates = staleLogDays(journal, null);
  if (dates.length === 0) return;
  mkdirSync(home.dreamsFolder, { recursive: true, mode: 0o700 });
  transact(journal, () => {
    const drafts = readdirSync(home.dreamsFolder).filter((name) => LEFTOVER_DRAFT.test(name));
    for (const name of drafts) removeFile(join(home.dreamsFolder, name));
  });
  await writeDays(journal, dates, work, (date) => {
    replaceSealed(join(home.dreamsFolder, `${date}.md`), render(journal, date));
    markLogWritten(journal, date, null);
  });
}

export function assertMayHoldDreamLog(folder: string): void {
  if (isAgentMemory(folder)) {
    throw new LullError(
      `${folder} is an agent's memory, where dreams would be taken for facts. Choose another folder.`,
    );
  }
}

async function writeCopies({ journal, now }: Context, folder: string, work: Work): Promise<void> {
  const dates = staleLogDays(journal, folder);
  if (dates.length === 0) return;
  assertMayHoldDreamLog(folder);
  try {
    // Not recursive: the path of an unplugged drive must not be made up on this one.
    mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const kept: string[] = [];
  await writeDays(journal, dates, work, (date) => {
    const file = join(folder, `${date}.md`);
    if (isReplaceable(file)) replaceSealed(file, render(journal, date));
    else kept.push(date);
    markLogWritten(journal, date, folder);
  });
  if (kept.length === 0) return;
  const files = kept.length === 1 ? `${kept[0]}.md` : `${kept.length} files`;
  addNotice(
    journal,
    `Lull left ${files} in ${folder} alone: it replaces only its own, unedited dream-logs.`,
    now(),
  );
}

/** Brings the dream-log's files up to date with the journal. Trouble with the user's copy stops nothing else. */
export async function writeDreamLogs(context: Context, work: Work): Promise<void> {
  await writeOwn(context, work);
  const { dreamLogFolder } = context.settings;
  const fault =
    dreamLogFolder === null ? null : await tryCopies(context, resolveFolder(dreamLogFolder), work);
  setFaults(
    context.journal,
    'dream-log',
    fault === null ? [] : [`The dream-log was not copied. ${fault}`],
    context.now(),
  );
}

/** Gives the cause, if the copies could not be written. */
async function tryCopies(context: Context, folder: string, work: Work): Promise<string | null> {
  try {
    await writeCopies(context, folder, work);
    return null;
  } catch (error) {
    if (work.signal.aborted || codeOf(error)?.startsWith('SQLITE')) throw error;
    return codeOf(error)
      ? `Lull cannot write to ${folder} (${codeOf(error)}), and will try again.`
      : messageOf(error);
  }
}
