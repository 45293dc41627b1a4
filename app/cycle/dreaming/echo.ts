import { highest } from '../../contract/random.ts';
import { wordingOf } from '../judging/wording.ts';
import type { Sleeper } from '../sleeper.ts';
import { pairKey, tonightOf, type SourcePair, type Thought } from '../thought.ts';

/** Shared words are a poor guide to meaning: the passage that answers best is often far down their list. */
const SHORTLISTED = 14;
/** A passage with more of the same words says the same thing, and nothing new comes of the two. */
const MAX_LIKENESS = 0.4;

/** A gist's own passage, with the one that answers it best in a note that no link joins to its own. */
export async function echoOf(
  sleeper: Sleeper,
  { text, sources: [source] }: Thought,
): Promise<SourcePair | null> {
  if (!source) return null;
  const { notebook, snapshot, gauge } = sleeper;
  const { closest, likeness } = snapshot.vocabulary;
  const hypotheses = notebook.thoughts('hypothesis');
  const used = new Set(hypotheses.map(({ sources }) => pairKey(sources)));
  const usedTonight = new Set(tonightOf(hypotheses).map(({ sources }) => sources[1]?.path));
  const free = snapshot.scraps.filter(
    (scrap) =>
      !usedTonight.has(scrap.path) &&
      snapshot.areApart(source, scrap) &&
      likeness(source.quote, scrap.quote) <= MAX_LIKENESS &&
      !used.has(pairKey([source, scrap])),
  );
  const shortlist = closest(`${source.quote} ${text}`, free, SHORTLISTED, ({ quote }) => quote);
  const similarity = await gauge([text, ...[source, ...shortlist].flatMap(wordingOf)], sleeper);
  // An idea comes of the same lesson in another subject. Within one subject, a model only says it again.
  const [echo] = highest(
    shortlist,
    1,
    ({ title, quote }) =>
      similarity(source.quote, quote) + similarity(text, quote) - similarity(source.title, title),
  );
  return echo ? [source, echo] : null;
}
