import { DAY_MS, DAYS_REMEMBERED } from '../../contract/dates.ts';
import { highest } from '../../contract/random.ts';
import type { Work } from '../../contract/work.ts';
import { findNewPassages, firstReadMs } from '../../floor/answer/new-passages.ts';
import { answerPassage, type WritingAnswer } from '../../floor/answer/writing.ts';
import { pathOf } from '../../floor/index/floor.ts';
import {
  partnersMet,
  setExpectedAnswers,
  writingMarkOf,
  type WritingPair,
} from '../../journal/answers/writing.ts';
import type { Context } from '../context.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { MOST_ANSWERS } from '../review/morning.ts';
import { prepareSearch, toWritingPair } from './search.ts';

export interface WritingCard {
  readonly folder: OpenFolder;
  readonly pair: WritingPair;
  readonly worth: number;
}

/** The time after which a folder's writing is new: where the last morning left off, or the folder's first read. */
export function newSinceMs({ journal, now }: Context, { id, corpus }: OpenFolder): number {
  return (
    writingMarkOf(journal, id)?.untilMs ?? Math.max(firstReadMs(corpus), now() - DAYS_REMEMBERED * DAY_MS)
  );
}

/** What was saved while the clock was wrong must neither stay new, nor make all later writing old. */
function isBelievable({ now }: Context, writtenMs: number): boolean {
  return writtenMs <= now() + DAY_MS;
}

export function lastWrittenMs(context: Context, { corpus }: OpenFolder): number {
  const times = corpus.graph.notes
    .map(({ writtenMs }) => writtenMs)
    .filter((ms) => isBelievable(context, ms));
  return times.reduce((latest, ms) => Math.max(latest, ms), 0);
}

/** The best answers to what is new in a folder. No passage is answered twice, and no note answers twice. */
export async function answerWriting(
  context: Context,
  folder: OpenFolder,
  work: Work,
): Promise<WritingCard[]> {
  const sinceMs = newSinceMs(context, folder);
  const written = findNewPassages(folder.corpus, sinceMs).filter(({ writtenMs }) =>
    isBelievable(context, writtenMs),
  );
  if (written.length === 0) return [];
  const askings = written.map(({ note, passage }) => ({ note, passages: [passage] }));
  const { floor, queries } = await prepareSearch(context, folder, askings, work);
  const answers = written.flatMap((passage, done) => {
    work.report({ label: 'Answering what you wrote', done, total: written.length });
    const query = queries[done];
    return query ? answerPassage(floor, passage, query, { sinceMs, nowMs: context.now() }) : [];
  });

  const chosen: WritingAnswer[] = [];
  for (const answer of highest(answers, Infinity, ({ worth }) => worth)) {
    if (chosen.length === MOST_ANSWERS) break;
    const repeats = ({ note, from, asked }: WritingAnswer): boolean =>
      note === answer.note ||
      (from === answer.from && asked.passage.line === answer.asked.passage.line) ||
      (note === answer.from && from === answer.note);
    const met = (): string[] => partnersMet(context.journal, folder.id, pathOf(floor, answer.from));
    if (!chosen.some(repeats) && !met().includes(pathOf(floor, answer.note))) chosen.push(answer);
  }
  return chosen.map((answer) => ({
    folder,
    pair: toWritingPair(folder, floor, answer.from, answer),
    worth: answer.worth,
  }));
}

/**
 * Counts the answers that the next morning would open with, so that the tray can tell of them. They are found anew
 * when it opens, since the user may write on.
 */
export async function foreseeAnswers(
  context: Context,
  folders: readonly OpenFolder[],
  work: Work,
): Promise<void> {
  for (const folder of folders) {
    const sinceMs = newSinceMs(context, folder);
    const { length } = await answerWriting(context, folder, work);
    setExpectedAnswers(context.journal, folder.id, sinceMs, length);
  }
}
