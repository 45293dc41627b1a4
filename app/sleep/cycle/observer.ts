import { z } from 'zod';
import type { CycleEvent, Flaw } from '../../contract/cycle-event.ts';
import type { SourceQuote, Thought } from '../../contract/thought.ts';
import { bytesIn } from '../../text/prose.ts';
import { ask, type Slots } from '../ask.ts';
import type { PhaseContext } from './phase.ts';
import { noveltyOf, supportOf } from './similarity.ts';
import { copiesExample, flawInWording, wordingOf } from './wording.ts';

const OBSERVER_TEMPERATURE = 0.3;
const RATING_TOKENS = 60;
const WEIGHTS = { novelty: 0.5, relevance: 0.3, coherence: 0.2 };

// Words, because a small model picks among them far better than it places a number on a scale.
const COHERENCE = { nonsense: 0, muddled: 0.3, clear: 1 };
const RELEVANCE = { unrelated: 0.01, forced: 0.2, plausible: 0.7, insightful: 1 };
/** Stands in for both where the model is not asked. */
const UNRATED = 0.5;

/** Nearer than this, a thought is a copy. The score alone would still keep one at a distance of 0.03. */
const COPY_DISTANCE = 0.08;
/** Nearer than this, it says too little that the user has not read before. */
const MORNING_DISTANCE = 0.2;

/** More than this is a ramble, and too much for a card. */
const MORNING_BYTES = 280;

const ratingSchema = z.object({
  coherence: z.enum(['nonsense', 'muddled', 'clear']),
  relevance: z.enum(['unrelated', 'forced', 'plausible', 'insightful']),
  feeling: z.enum(['curiosity', 'anxiety', 'neither']),
});

type Measures = Readonly<Record<keyof typeof WEIGHTS, number>>;

export interface Assessment extends Pick<Thought, 'score' | 'marker' | 'isSound'> {
  readonly novelty: number;
  /** What a hypothesis is ranked by. Novelty alone would put the most far-fetched first. */
  readonly merit: number;
  readonly flaw: Flaw | null;
}

/** A weighted geometric mean, so that no amount of novelty makes up for nonsense. */
export function scoreOf({ novelty, relevance, coherence }: Measures): number {
  return novelty ** WEIGHTS.novelty * relevance ** WEIGHTS.relevance * coherence ** WEIGHTS.coherence;
}

/** The slots of a prompt about two passages. */
export function slotsFor(
  { snapshot }: Pick<PhaseContext, 'snapshot'>,
  sources: readonly SourceQuote[],
): Slots {
  const [first, second] = sources;
  if (!first || !second) throw new Error('A thought lacks one of its two sources.');
  return {
    firstSubject: snapshot.subjectOf(first),
    first: first.quote,
    secondSubject: snapshot.subjectOf(second),
    second: second.quote,
    language: snapshot.languageOf(first),
  };
}

export function rejected(flaw: Flaw): Assessment {
  return { score: 0, novelty: 0, merit: 0, marker: null, isSound: false, flaw };
}

export function eventOf({ id, kind, mood }: Thought, judged: Assessment, hasPassed: boolean): CycleEvent {
  const { score, novelty, flaw } = judged;
  const about = { thoughtId: id, kind: kind === 'glimpse' ? kind : 'hypothesis', score } as const;
  return hasPassed
    ? { type: 'fragment-captured', ...about, novelty, mood }
    : { type: 'fragment-discarded', ...about, reason: flaw ?? 'weak' };
}

/** Judges a glimpse or a hypothesis, cheapest test first. Null if the model's rating was unusable. */
export async function assess(
  phase: PhaseContext,
  thought: Thought,
  { earlier, rate }: { readonly earlier: readonly Thought[]; readonly rate: boolean },
): Promise<Assessment | null> {
  const { vocabulary } = phase.snapshot;
  const { kind, provenance, text, sources } = thought;
  const flaw = flawInWording(vocabulary, text, sources);
  if (flaw) return rejected(flaw);
  const prompt = phase.prompts(kind === 'glimpse' ? 'onset' : provenance);
  if (copiesExample(vocabulary, text, prompt, sources.flatMap(wordingOf))) return rejected('ungrounded');
  const { distance: novelty, nearest } = await noveltyOf(phase, thought, earlier);
  if (novelty < COPY_DISTANCE) return rejected(nearest === 'note' ? 'restatement' : 'repeat');
  if (!rate) {
    const score = scoreOf({ novelty, relevance: UNRATED, coherence: UNRATED });
    return { score, novelty, merit: 0, marker: null, isSound: false, flaw: null };
  }

  const { affinity, isSupported } = await supportOf(phase, thought);
  const slots = { ...slotsFor(phase, sources), idea: text };
  const answer = await ask(
    phase,
    { prompt: 'observer', slots, temperature: OBSERVER_TEMPERATURE, maxTokens: RATING_TOKENS },
    ratingSchema,
  );
  phase.replies.count(answer);
  if (!answer.ok) return null;
  const { feeling } = answer.value;
  const [coherence, relevance] = [COHERENCE[answer.value.coherence], RELEVANCE[answer.value.relevance]];
  return {
    score: scoreOf({ novelty, relevance, coherence }),
    novelty,
    merit: relevance * Math.sqrt(novelty * affinity),
    marker: feeling === 'neither' ? null : feeling,
    isSound:
      coherence === COHERENCE.clear &&
      relevance >= RELEVANCE.plausible &&
      novelty >= MORNING_DISTANCE &&
      isSupported &&
      bytesIn(text) <= MORNING_BYTES,
    flaw: coherence === COHERENCE.nonsense ? 'incoherent' : null,
  };
}
