import { rescoreWaiting } from '../../actions/dream/rescore.ts';
import { endsOf, type QuotedNote } from '../../contract/fragment.ts';
import type { Corpus } from '../../contract/graph.ts';
import { addFailedOpinion, saveOpinion } from '../../journal/sleep/opinions.ts';
import { countReplies } from '../ask.ts';
import { secondOpinion, type Side } from '../second-opinion.ts';
import type { StepResult } from '../steps.ts';
import { awaitingOpinion } from './due.ts';
import type { Night } from './night.ts';
import { writingFilter } from './writing.ts';

/** A culled pair makes room for another, which is judged in turn. This many mornings' worth is enough for one run. */
const MAX_MORNINGS = 3;

export async function giveOpinions(
  night: Night,
  onOpinion: (fragmentId: number) => void,
): Promise<StepResult> {
  const { context, model } = night;
  rescoreWaiting(context, night.folders, night);
  const isWriting = writingFilter(context);
  const replies = countReplies();
  const seen = new Set<number>();
  const unanswered: number[] = [];
  let asked = 0;
  while (asked < MAX_MORNINGS * context.settings.morningSize) {
    const waiting = awaitingOpinion(context, model.name).filter(({ id }) => !seen.has(id));
    const [pair] = waiting;
    if (pair === undefined) break;
    seen.add(pair.id);
    const [first, second] = endsOf(pair).map((end) => {
      const corpus = night.folders.find(({ root }) => root === end.folder)?.corpus;
      return corpus && sidesOf(corpus, [end], isWriting)[0];
    });
    if (!first || !second) continue;
    night.report({ label: 'Giving a second opinion', done: asked, total: asked + waiting.length });
    const answer = await secondOpinion(night, first, second);
    asked += 1;
    replies.count(answer);
    if (answer.ok) {
      saveOpinion(context.journal, pair.id, answer.value);
      onOpinion(pair.id);
    } else unanswered.push(pair.id);
  }
  if (asked === 0) return { status: 'skipped', reason: 'no_candidates' };
  const reason = replies.finish();
  // The model works, so it would stumble over the same pairs again.
  for (const id of unanswered) addFailedOpinion(context.journal, id, model.name);
  return { status: 'done', reason };
}

/** A side is undefined while its note cannot be read. */
export function sidesOf(
  { graph, passagesOf }: Corpus,
  ends: readonly Pick<QuotedNote, 'path' | 'quote'>[],
  mayBeSent: (text: string) => boolean,
): (Side | undefined)[] {
  return ends.map(({ path, quote: { text: quote } }) => {
    const index = graph.notes.findIndex((note) => note.path === path);
    const note = graph.notes[index];
    if (note === undefined) return undefined;
    const passages = passagesOf(index).filter(({ text }) => mayBeSent(text));
    return {
      title: note.title,
      quote: passages.some(({ text }) => text.includes(quote)) ? quote : '',
      passages,
    };
  });
}
