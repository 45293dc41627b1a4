import { hash } from 'node:crypto';
import type { Context } from '../../actions/context.ts';
import type { OpenFolder } from '../../actions/read/open-folder.ts';
import { DAYS_REMEMBERED, localDate, shiftDay, windowOf } from '../../contract/dates.ts';
import { codeOf } from '../../contract/errors.ts';
import { resolveFolder } from '../../home/paths.ts';
import type { Citation } from '../../journal/notes/citations.ts';
import { narrativeTexts } from '../../journal/sleep/diary.ts';
import { LULL_MARK } from '../../notes/files/not-memory.ts';
import { liftedFrom } from '../../text/overlap.ts';
import { clip } from '../../text/prose.ts';
import { wordsOf } from '../../text/words.ts';
import { findTranscripts, readTranscript } from './conversations.ts';

const MIN_WORDS = 3;
const PASSAGE_CHARACTERS = 500;
/** A passage with more than this lifted from a narrative is a dream that the user or an agent has copied. */
const COPIED_DREAM_SHARE = 0.3;

interface Found {
  readonly text: string;
  readonly writtenMs: number;
  readonly byUser: boolean;
  /** What to record for a part of its text. Nothing for a conversation, whose words Lull never stores. */
  readonly cite: (text: string) => Citation[];
}

export interface Written extends Found {
  readonly hash: string;
}

export interface Writing {
  readonly day: string | null;
  /** The user's own words first, and otherwise in an order that is arbitrary but always the same. */
  readonly passages: readonly Written[];
  /** Conversations that had to be left out, and why. */
  readonly problems: readonly string[];
}

/** A file, in which nothing was written after `changedMs`. */
interface WritingFile {
  readonly changedMs: number;
  readonly read: () => Found[] | Promise<Found[]>;
}

/** The writing of the latest day up to `lastDay` that has any. */
export async function findWriting(
  context: Context,
  folders: readonly OpenFolder[],
  lastDay: string,
  signal: AbortSignal,
): Promise<Writing> {
  const problems: string[] = [];
  const sources = [
    ...folders.flatMap(noteSources),
    ...context.settings.conversations.flatMap((folder) => conversationSources(folder, problems, signal)),
  ].sort((a, b) => b.changedMs - a.changedMs);
  const isWriting = writingFilter(context);
  const { untilMs } = windowOf(lastDay);
  let { fromMs } = windowOf(shiftDay(lastDay, -DAYS_REMEMBERED));
  let day: string | null = null;
  const found: Found[] = [];
  // Newest first, so that older files need not be read once a later day is known to have writing.
  for (const source of sources) {
    if (source.changedMs < fromMs) break;
    for (const passage of await source.read()) {
      if (passage.writtenMs < fromMs || passage.writtenMs >= untilMs || !isWriting(passage.text)) continue;
      found.push(passage);
      const date = localDate(passage.writtenMs);
      day = date < lastDay ? date : lastDay;
      ({ fromMs } = windowOf(day));
    }
  }
  return { day, passages: arrange(found.filter(({ writtenMs }) => writtenMs >= fromMs)), problems };
}

/** Tells the user's writing from lines of a word or two and from Lull's own output, which no prompt may hold. */
export function writingFilter({ journal }: Context): (text: string) => boolean {
  const dreamShare = liftedFrom(narrativeTexts(journal));
  return (text) =>
    wordsOf(text).length >= MIN_WORDS && !text.includes(LULL_MARK) && dreamShare(text) <= COPIED_DREAM_SHARE;
}

function arrange(found: readonly Found[]): Written[] {
  const written = found.map((passage) => ({
    ...passage,
    text: clip(passage.text, PASSAGE_CHARACTERS),
    hash: hash('sha256', `${localDate(passage.writtenMs)} ${passage.text}`, 'base64url'),
  }));
  return [...new Map(written.map((passage) => [passage.hash, passage])).values()].sort(
    (a, b) => Number(b.byUser) - Number(a.byUser) || (a.hash < b.hash ? -1 : 1),
  );
}

function noteSources(folder: OpenFolder): WritingFile[] {
  return folder.corpus.graph.notes.map(({ path, writtenMs: changedMs }, note) => ({
    changedMs,
    read: () =>
      folder.corpus
        .passagesOf(note)
        .flatMap(({ text, role, writtenMs }) =>
          role === 'prose' && writtenMs !== null
            ? [{ text, writtenMs, byUser: true, cite: (part: string) => folder.cite(path, part) }]
            : [],
        ),
  }));
}

function conversationSources(folder: string, problems: string[], signal: AbortSignal): WritingFile[] {
  const leaveOut = (path: string, error: unknown): [] => {
    signal.throwIfAborted();
    if (codeOf(error) === undefined) throw error;
    problems.push(`The conversations in ${path} could not be read (${codeOf(error)}).`);
    return [];
  };
  const read = async (file: string): Promise<Found[]> => {
    const said = await readTranscript(file, signal).catch((error: unknown) => leaveOut(file, error));
    return said.map(({ speaker, ...rest }) => ({ ...rest, byUser: speaker === 'user', cite: () => [] }));
  };
  try {
    return findTranscripts(resolveFolder(folder)).map(({ file, changedMs }) => ({
      changedMs,
      read: () => read(file),
    }));
  } catch (error) {
    return leaveOut(folder, error);
  }
}
