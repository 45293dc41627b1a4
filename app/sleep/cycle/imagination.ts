import { highest } from '../../contract/random.ts';
import type { SourcePair, SourceQuote, Thought } from '../../contract/thought.ts';
import { ask } from '../ask.ts';
import type { StepResult } from '../steps.ts';
import { breadthOf, stepResultOf, whileBudgetLasts } from './budget.ts';
import { DRAFT_SAMPLING, incubate } from './incubation.ts';
import { selectionFor } from './mood.ts';
import { slotsFor } from './observer.ts';
import { bestFirst, ideaSchema, sourcesKey, tonightOf, type PhaseContext } from './phase.ts';
import { tidy, wordingOf } from './wording.ts';

const MAX_GLIMPSES_DEVELOPED = 6;
/** In a threat mood, one draft in so many is a rehearsal. */
const REHEARSAL_TURN = 3;
/** Drafts of one manner come in runs, which share the start of their prompt and so cost a local model less. */
const MANNER_RUN = 4;

/** Develops the user's question, and then glimpses and gists by turns, into drafts for integration to judge. */
export async function imagination(phase: PhaseContext): Promise<StepResult> {
  const drafted = (): number =>
    phase.notebook
      .thoughts('hypothesis')
      .filter(({ provenance }) => provenance !== 'contradiction')
      .filter(({ isTonight, state }) => isTonight || state === 'raw').length;
  const isWhole = await whileBudgetLasts(async () => {
    await incubate(phase);
    const seeds = seedsOf(phase);
    const total = Math.min(breadthOf(phase.settings), drafted() + seeds.length);
    for (const seed of seeds) {
      if (drafted() >= total) return;
      phase.report({ label: 'Imagining', done: drafted(), total });
      const sources = seed.kind === 'gist' ? await pairWithPassage(phase, seed) : seed.sources;
      if (sources) await develop(phase, seed, sources, mannerOf(phase, seed, drafted()));
    }
  });
  if (isWhole && drafted() === 0) return { status: 'skipped', reason: 'nothing_to_develop' };
  return stepResultOf({ isWhole, didWork: drafted() > 0, reason: phase.replies.finish() });
}

/** From this night or an earlier one: glimpses marked as curious, then the best others; and the latest gists. */
function seedsOf({ notebook, snapshot }: PhaseContext): Thought[] {
  const waiting = (kind: Thought['kind']): Thought[] =>
    notebook
      .thoughts(kind)
      .filter(({ state, isOffered, isDismissed }) => state === 'kept' && !isOffered && !isDismissed)
      .filter(({ sources }) => sources.every(snapshot.holds));
  const glimpses = highest(waiting('glimpse').sort(bestFirst), MAX_GLIMPSES_DEVELOPED, ({ marker }) =>
    Number(marker === 'curiosity'),
  );
  const gists = highest(waiting('gist'), Infinity, ({ isTonight }) => Number(isTonight));
  return [...new Set([...glimpses.flatMap((seed, at) => [seed, ...gists.slice(at, at + 1)]), ...gists])];
}

/** The name of a prompt. */
function mannerOf({ mood }: PhaseContext, { marker }: Thought, turn: number): string {
  const isThreat = selectionFor(mood) === 'threat';
  if (isThreat && (marker === 'anxiety' || turn % REHEARSAL_TURN === 0)) return 'rehearsal';
  return Math.floor(turn / MANNER_RUN) % 2 === 0 ? 'what-if' : 'recombination';
}

async function develop(
  phase: PhaseContext,
  seed: Thought,
  sources: readonly SourceQuote[],
  manner: string,
): Promise<void> {
  const { notebook } = phase;
  const slots = { ...slotsFor(phase, sources), hunch: seed.text };
  const answer = await ask(phase, { prompt: manner, slots, ...DRAFT_SAMPLING }, ideaSchema);
  notebook.atomically(() => {
    notebook.add({
      kind: 'hypothesis',
      state: answer.ok ? 'raw' : 'discarded',
      provenance: manner,
      text: answer.ok ? tidy(answer.value.idea) : '',
      sources,
      mood: seed.mood,
    });
    if (answer.ok) notebook.settle(seed, { state: 'developed' });
  });
  phase.replies.count(answer);
}

/** Shared words are a poor guide to meaning: the passage that answers best is often far down their list. */
const SHORTLISTED = 14;
/** A passage with more of the same words says the same thing, and nothing new comes of the two. */
const MAX_LIKENESS = 0.4;

/** A gist's own passage, with the one that answers it best in a note that no link joins to its own. */
async function pairWithPassage(
  phase: PhaseContext,
  { text, sources: [source] }: Thought,
): Promise<SourcePair | null> {
  if (!source) return null;
  const { notebook, snapshot, compare } = phase;
  const { closest, likeness } = snapshot.vocabulary;
  const hypotheses = notebook.thoughts('hypothesis');
  const used = new Set(hypotheses.map(({ sources }) => sourcesKey(sources)));
  const usedTonight = new Set(tonightOf(hypotheses).map(({ sources }) => sources[1]?.path));
  const free = snapshot.snippets.filter(
    (snippet) =>
      !usedTonight.has(snippet.path) &&
      snapshot.areApart(source, snippet) &&
      likeness(source.quote, snippet.quote) <= MAX_LIKENESS &&
      !used.has(sourcesKey([source, snippet])),
  );
  const shortlist = closest(`${source.quote} ${text}`, free, SHORTLISTED, ({ quote }) => quote);
  const similarity = await compare([text, ...[source, ...shortlist].flatMap(wordingOf)], phase);
  // An idea comes of the same lesson in another subject. Within one subject, a model only says it again.
  const [partner] = highest(
    shortlist,
    1,
    ({ title, quote }) =>
      similarity(source.quote, quote) + similarity(text, quote) - similarity(source.title, title),
  );
  return partner ? [source, partner] : null;
}
