import type { Work } from '../../contract/work.ts';
import { toPair } from '../../floor/answer/pair.ts';
import { toQueries, type Asking, type Query } from '../../floor/answer/query.ts';
import type { Answer } from '../../floor/answer/search.ts';
import { toQuote, type Excerpt } from '../../floor/explain/quote.ts';
import { pathOf, type Floor } from '../../floor/index/floor.ts';
import type { WritingPair } from '../../journal/answers/writing.ts';
import type { Citation } from '../../journal/notes/citations.ts';
import { parseNote } from '../../notes/parse/parse-note.ts';
import type { Context } from '../context.ts';
import { floorOf } from '../dream/pools.ts';
import type { OpenFolder } from '../read/open-folder.ts';
import { withSentences } from './embed.ts';

/** A text as Lull would read it in a note: without its markup and its secrets. */
export function askingFor(text: string): Asking {
  const { passages } = parseNote(text, {});
  return {
    passages: passages.map(({ text, line, role }) => ({ text, line, role, references: [], writtenMs: null })),
  };
}

/** Gives a folder's index, and a query for each of `askings`. */
export async function prepareSearch(
  context: Context,
  folder: OpenFolder,
  askings: readonly Asking[],
  work: Work,
): Promise<{ floor: Floor; queries: Query[] }> {
  const floor = floorOf(folder, work);
  return { floor, queries: toQueries(floor, await withSentences(context, folder, askings, work)) };
}

/** An answer to a passage of the note `from`, as a pair with the times of its two passages. */
export function toWritingPair(
  { reading }: OpenFolder,
  floor: Floor,
  from: number,
  answer: Answer,
): WritingPair {
  const timeOf = (note: number, { passage }: Excerpt): number =>
    reading.writtenMsAt(pathOf(floor, note), passage.line) ?? floor.notes[note]?.writtenMs ?? 0;
  const times = { fromMs: timeOf(from, answer.asked), toMs: timeOf(answer.note, answer.found) };
  return { ...toPair(floor, from, answer), times };
}

/** What to record for an answer's passage: the quote, and the notes that it is about. */
export function citeAnswer(folder: OpenFolder, floor: Floor, { note, found }: Answer): Citation[] {
  const quote = toQuote(found);
  return folder
    .cite(pathOf(floor, note), quote.text)
    .map((citation) => (citation.quote ? { ...citation, quote } : citation));
}
