import { liftedFrom } from '../../text/overlap.ts';
import { endsSentence } from '../../text/prose.ts';
import { eventOf, observe, rejected, type Judgement } from '../judging/observer.ts';
import { readsWell } from '../judging/wording.ts';
import { outcomeOf, whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { bestFirst, keptOf, offeredTonight, pairKey, tonightOf, type Thought } from '../thought.ts';

const MAX_HYPOTHESES = 10;
const HYPOTHESIS_CONFIDENCE = 0.25;
/** As many as a morning shows. More would turn up on later mornings, ahead of those nights' own. */
const MAX_OFFERED = 2;
/** A hypothesis with more than this lifted from earlier ones repeats them. */
const MAX_SHARED_WORDING = 0.5;

/** Judges the drafts, stages the best ten as hypotheses, and offers the morning the best of the night. */
export async function integration(sleeper: Sleeper): Promise<StepResult> {
  const { notebook } = sleeper;
  const drafts = notebook.thoughts('hypothesis').filter(({ state }) => state === 'raw');
  let judged = 0;
  const isWhole = await whileShareLasts(async () => {
    for (const draft of drafts) {
      sleeper.report({ label: 'Checking ideas against the notes', done: judged, total: drafts.length });
      const judgement = await judgeDraft(sleeper, draft);
      judged += 1;
      // A draft whose rating was unusable stays as it is, for the next cycle.
      if (judgement === null) continue;
      const { merit: score, marker, isSound } = judgement;
      notebook.atomically(() => {
        notebook.settle(draft, { state: isSound ? 'staged' : 'discarded', score, marker, isSound });
        notebook.emit(eventOf(draft, { ...judgement, score }, isSound));
      });
    }
  });
  const reason = sleeper.tally.finish();
  notebook.atomically(() => offerBest(sleeper, stageBest(sleeper)));
  const offered = offeredTonight(notebook).length;
  if (drafts.length === 0 && offered === 0) return { status: 'skipped', reason: 'nothing_to_integrate' };
  return outcomeOf({ isWhole, didWork: judged + offered > 0, reason });
}

async function judgeDraft(sleeper: Sleeper, draft: Thought): Promise<Judgement | null> {
  const { notebook, snapshot } = sleeper;
  const { text, sources } = draft;
  const notes = new Set(sources.map(({ path }) => path));
  if (notes.size < 2 || !sources.every(snapshot.holds)) return rejected('ungrounded');
  if (!endsSentence(text)) return rejected('incoherent');

  const hypotheses = notebook
    .thoughts('hypothesis')
    .filter(({ state }) => state === 'kept' || state === 'staged');
  const hasSameSources = (other: Thought): boolean => pairKey(other.sources) === pairKey(sources);
  const sharedWording = liftedFrom(hypotheses.map((other) => other.text))(text);
  if (hypotheses.some(hasSameSources) || sharedWording > MAX_SHARED_WORDING) return rejected('repeat');
  // It may well resemble the glimpse that it grew from.
  const glimpses = keptOf(notebook.thoughts('glimpse')).filter((glimpse) => !hasSameSources(glimpse));
  return observe(sleeper, draft, { earlier: [...hypotheses, ...glimpses], rate: true });
}

function stageBest({ notebook }: Sleeper): Thought[] {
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

/** Hypotheses before glimpses, and no note twice. */
function offerBest({ notebook, snapshot }: Sleeper, hypotheses: readonly Thought[]): void {
  const glimpses = tonightOf(notebook.thoughts('glimpse'))
    .filter(({ state, isSound }) => state === 'kept' && isSound)
    .sort(bestFirst);
  const gists = notebook.thoughts('gist');
  const gistsBehind = ({ sources }: Thought): string[] =>
    gists
      .filter((gist) => sources.some(({ quote }) => quote === gist.sources[0]?.quote))
      .map(({ text }) => text);
  const offered = offeredTonight(notebook);
  for (const idea of [...hypotheses, ...glimpses]) {
    if (offered.length >= MAX_OFFERED) return;
    const taken = new Set(offered.flatMap(({ sources }) => sources.map(({ path }) => path)));
    if (idea.sources.some((source) => taken.has(source.path) || !snapshot.holds(source))) continue;
    if (!readsWell(snapshot.vocabulary, idea, gistsBehind(idea))) continue;
    notebook.offer(idea);
    offered.push(idea);
  }
}
