import { z } from 'zod';
import { highest, pairsAmong, spreadOut } from '../../contract/random.ts';
import { ask } from '../ask.ts';
import { slotsFor } from '../judging/observer.ts';
import { tidy } from '../judging/wording.ts';
import type { Page } from '../memory/snapshot.ts';
import type { Sleeper } from '../sleeper.ts';
import { pairKey, tonightOf, type Source, type SourcePair } from '../thought.ts';

export const CONTRADICTION_CHECKS = 2;
const SCRAPS_COMPARED_PER_NOTE = 30;
const SHORTLISTED = 12;
/** Passages that are less near in meaning are not about the same thing, and so cannot disagree. */
const MIN_SIMILARITY = 0.5;
const CHECK = { temperature: 0, maxTokens: 80 };

const relationSchema = z.object({
  relation: z.enum(['agree', 'unrelated', 'contradict']),
  question: z.string(),
});

/** Puts the passages of different notes that are most alike to the model. One that it finds at odds is proposed. */
export async function seekContradictions(
  sleeper: Sleeper,
  pages: readonly Page[],
  onCheck: (checksDone: number) => void,
): Promise<void> {
  const { notebook, snapshot, gauge } = sleeper;
  const checked = notebook.thoughts('hypothesis').filter(({ provenance }) => provenance === 'contradiction');
  const known = new Set(checked.map(({ sources }) => pairKey(sources)));
  const likeness = ([a, b]: SourcePair): number => snapshot.vocabulary.likeness(a.quote, b.quote);
  const candidates = pairsAmong<Source>(
    pages.flatMap(({ scraps }) => scraps.slice(0, SCRAPS_COMPARED_PER_NOTE)),
  )
    .filter(([a, b]) => a.path !== b.path && a.quote !== b.quote)
    .filter((pair) => likeness(pair) > 0 && !known.has(pairKey(pair)));
  const shortlist = highest(candidates, SHORTLISTED, likeness);
  const similarity = await gauge(
    shortlist.flat().map(({ quote }) => quote),
    sleeper,
  );
  const nearness = ([a, b]: SourcePair): number => similarity(a.quote, b.quote);
  const alike = shortlist.filter((pair) => nearness(pair) >= MIN_SIMILARITY);
  let checks = tonightOf(checked).length;
  for (const sources of spreadOut(highest(alike, Infinity, nearness))) {
    if (checks >= CONTRADICTION_CHECKS) return;
    onCheck(checks++);
    // A weak model's verdict often turns on the order alone, so it must give the same one both ways round.
    const text = (await tensionIn(sleeper, sources)) && (await tensionIn(sleeper, sources.toReversed()));
    const state = text === '' ? 'discarded' : 'raw';
    notebook.add({ kind: 'hypothesis', state, provenance: 'contradiction', text, sources });
  }
}

/** The question that a contradiction raises, or nothing. */
async function tensionIn(sleeper: Sleeper, sources: readonly Source[]): Promise<string> {
  const question = { prompt: 'contradiction', slots: slotsFor(sleeper, sources), ...CHECK };
  const answer = await ask(sleeper, question, relationSchema);
  sleeper.tally.count(answer);
  return answer.ok && answer.value.relation === 'contradict' ? tidy(answer.value.question) : '';
}
