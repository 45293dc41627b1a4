import { highest } from '../../contract/random.ts';
import type { Thought } from '../../contract/thought.ts';
import { liftedFrom } from '../../text/overlap.ts';
import { endsSentence } from '../../text/prose.ts';
import type { StepResult } from '../steps.ts';
import { stepResultOf, whileBudgetLasts } from './budget.ts';
import { questionBehind } from './incubation.ts';
import { assess, eventOf, rejected, type Assessment } from './observer.ts';
import { bestFirst, keptOf, offeredTonight, sourcesKey, tonightOf, type PhaseContext } from './phase.ts';
import { readsWell } from './wording.ts';

const MAX_HYPOTHESES = 10;
const HYPOTHESIS_CONFIDENCE = 0.25;
/** As many as a morning shows. More would turn up on later mornings, ahead of those nights' own. */
const MAX_OFFERED = 2;
/** A hypothesis with more than this lifted from earlier ones repeats them. */
const MAX_SHARED_WORDING = 0.5;

/** Judges the drafts, stages the best ten as hypotheses, and offers the morning the best of the night. */
export async function integration(phase: PhaseContext): Promise<StepResult> {
  const { notebook } = phase;
  const drafts = notebook.thoughts('hypothesis').filter(({ state }) => state === 'raw');
  let judged = 0;
  const isWhole = await whileBudgetLasts(async () => {
    for (const draft of drafts) {
      phase.report({ label: 'Checking ideas against the notes', done: judged, total: drafts.length });
      const assessment = await judgeDraft(phase, draft);
      judged += 1;
      // A draft whose rating was unusable stays as it is, for the next cycle.
      if (assessment === null) continue;
      const { merit: score, marker, isSound } = assessment;
      notebook.atomically(() => {
        notebook.settle(draft, { state: isSound ? 'staged' : 'discarded', score, marker, isSound });
        notebook.emit(eventOf(draft, { ...assessment, score }, isSound));
      });
    }
  });
  const reason = phase.replies.finish();
  notebook.atomically(() => offerBest(phase, stageBest(phase)));
  const offered = offeredTonight(notebook).length;
  if (drafts.length === 0 && offered === 0) return { status: 'skipped', reason: 'nothing_to_integrate' };
  return stepResultOf({ isWhole, didWork: judged + offered > 0, reason });
}

async function judgeDraft(phase: PhaseContext, draft: Thought): Promise<Assessment | null> {
  const { notebook, snapshot } = phase;
  const { text, sources } = draft;
  const notes = new Set(sources.map(({ path }) => path));
  if (notes.size < 2 || !sources.every(snapshot.holds)) return rejected('ungrounded');
  if (!endsSentence(text)) return rejected('incoherent');

  const hypotheses = notebook
    .thoughts('hypothesis')
    .filter(({ state }) => state === 'kept' || state === 'staged');
  const hasSameSources = (other: Thought): boolean => sourcesKey(other.sources) === sourcesKey(sources);
  const sharedWording = liftedFrom(hypotheses.map((other) => other.text))(text);
  if (hypotheses.some(hasSameSources) || sharedWording > MAX_SHARED_WORDING) return rejected('repeat');
  // It may well resemble the glimpse that it grew from.
  const glimpses = keptOf(notebook.thoughts('glimpse')).filter((glimpse) => !hasSameSources(glimpse));
  return assess(phase, draft, { earlier: [...hypotheses, ...glimpses], rate: true });
}

function stageBest({ notebook }: PhaseContext): Thought[] {
  const passed = notebook
    .thoughts('hypothesis')
    .filter(({ state }) => state === 'staged')
    .sort(bestFirst);
  for (const [place, hypothesis] of passed.entries()) {
    notebook.settle(hypothesis, { state: place < MAX_HYPOTHESES ? 'kept' : 'discarded' });
    if (place < MAX_HYPOTHESES) notebook.publish(hypothesis, HYPOTHESIS_CONFIDENCE);
  }
  return passed.slice(0, MAX_HYPOTHESES);
}

/** Ideas on the user's question first, hypotheses before glimpses, and no note twice. */
function offerBest({ notebook, snapshot }: PhaseContext, hypotheses: readonly Thought[]): void {
  const glimpses = tonightOf(notebook.thoughts('glimpse'))
    .filter(({ state, isSound }) => state === 'kept' && isSound)
    .sort(bestFirst);
  const gists = notebook.thoughts('gist');
  const gistsBehind = ({ sources }: Thought): string[] =>
    gists
      .filter((gist) => sources.some(({ quote }) => quote === gist.sources[0]?.quote))
      .map(({ text }) => text);
  const offered = offeredTonight(notebook);
  const isAsked = (idea: Thought): number => Number(questionBehind(snapshot, idea) !== null);
  for (const idea of highest([...hypotheses, ...glimpses], Infinity, isAsked)) {
    if (offered.length >= MAX_OFFERED) return;
    const taken = new Set(offered.flatMap(({ sources }) => sources.map(({ path }) => path)));
    if (idea.sources.some((source) => taken.has(source.path) || !snapshot.holds(source))) continue;
    if (!readsWell(snapshot.vocabulary, idea, gistsBehind(idea))) continue;
    notebook.offer(idea);
    offered.push(idea);
  }
}
