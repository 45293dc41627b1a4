import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, LullError, messageOf } from '../contract/errors.ts';
import { renderDreamLog } from '../journal/dream-log.ts';
import { episodesOn } from '../journal/episodes.ts';
import { readResonances } from '../journal/fragments.ts';
import { markLogWritten, staleLogDays } from '../journal/log-days.ts';
import { addNotice } from '../journal/notices.ts';
import { transact, type Journal } from '../journal/open.ts';
import { isAgentMemory } from '../notes/find-folders.ts';
import { realFolder } from '../runtime/settings-file.ts';
import type { Context } from './context.ts';
import { isReplaceable, replaceSealed } from './sealed-file.ts';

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
function writeOwn({ journal, home }: Context): void {
  const dates = staleLogDays(journal, null);
  if (dates.length === 0) return;
  mkdirSync(home.dreamsFolder, { recursive: true, mode: 0o700 });
  transact(journal, () => {
    const drafts = readdirSync(home.dreamsFolder).filter((name) => LEFTOVER_DRAFT.test(name));
    for (const name of drafts) rmSync(join(home.dreamsFolder, name));
  });
  for (const date of dates) {
    transact(journal, () => {
      replaceSealed(join(home.dreamsFolder, `${date}.md`), render(journal, date));
      markLogWritten(journal, date, null);
    });
  }
}

export function assertMayHoldDreamLog(folder: string): void {
  if (isAgentMemory(folder)) {
    throw new LullError(
      `${folder} is an agent's memory, where dreams would be taken for facts. Choose another folder.`,
    );
  }
}

function writeCopies({ journal, now }: Context, folder: string): void {
  const dates = staleLogDays(journal, folder);
  if (dates.length === 0) return;
  assertMayHoldDreamLog(folder);
  try {
    // Not recursive: the path of an unplugged drive must not be made up on this one.
    mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  const kept = dates.filter((date) =>
    transact(journal, () => {
      const file = join(folder, `${date}.md`);
      const replaceable = isReplaceable(file);
      if (replaceable) replaceSealed(file, render(journal, date));
      markLogWritten(journal, date, folder);
      return !replaceable;
    }),
  );
  if (kept.length === 0) return;
  const files = kept.length === 1 ? `${kept[0]}.md` : `${kept.length} files`;
  addNotice(
    journal,
    `Lull left ${files} in ${folder} alone: it replaces only its own, unedited dream-logs.`,
    now(),
  );
}

/** Brings the dream-log's files up to date with the journal. Trouble with the user's copy stops nothing else. */
export function writeDreamLogs(context: Context): void {
  writeOwn(context);
  const { dreamLogFolder } = context.settings;
  if (dreamLogFolder === null) return;
  const folder = realFolder(dreamLogFolder);
  try {
    writeCopies(context, folder);
  } catch (error) {
    if (codeOf(error)?.startsWith('SQLITE')) throw error;
    const cause = codeOf(error)
      ? `Lull cannot write to ${folder} (${codeOf(error)}), and will try again.`
      : messageOf(error);
    addNotice(context.journal, `The dream-log was not copied. ${cause}`, context.now());
  }
}
