import { z } from 'zod';
import type { SourceQuote, Thought } from '../../contract/thought.ts';
import { findQuote, liftedFrom } from '../../text/overlap.ts';
import { bytesIn, endsSentence, sentencesOf } from '../../text/prose.ts';
import { ask } from '../ask.ts';
import type { StepResult } from '../steps.ts';
import { whileBudgetLasts } from './budget.ts';
import { moodDistance } from './mood.ts';
import { slotsFor } from './observer.ts';
import { offeredTonight, tonightOf, type PhaseContext } from './phase.ts';
import { copiesExample, isGarbled, isGrounded, tidy, wordingOf } from './wording.ts';

const OPENING = { temperature: 0.3, maxTokens: 120 };
const MAX_SENTENCES = 3;
/** It shares the window with the first card. */
const MAX_BYTES = 280;
/** The idea follows on its own card, so an opening that mostly repeats it is of no use. */
const MAX_LIFTED_SHARE = 0.3;

const openingSchema = z.object({ met: z.string(), matter: z.string() });

/** Writes the sentences that open the morning: the model's if they pass, and otherwise plain ones of Lull's own. */
export async function returnToWaking(phase: PhaseContext): Promise<StepResult> {
  const { notebook, settings, mood } = phase;
  if (!settings.return) return { status: 'skipped', reason: 'turned_off' };
  const ideas = offeredTonight(notebook);
  // A night that broke down, or could not pay for its work, must not claim to have looked and found nothing.
  const broken = phase.cycle.earlier.find(
    ({ phase: name, status, reason }) =>
      status === 'failed' || (name !== 'onset' && reason === 'over_budget'),
  );
  if (broken && ideas.length === 0) return { status: 'skipped', reason: `needs_${broken.phase}` };
  if (notebook.checkpoint() === null) {
    notebook.atomically(() => {
      notebook.emit({ type: 'return-started', ideas: ideas.length });
      notebook.saveCheckpoint('started');
    });
  }

  phase.report({ label: 'Waking', done: 0, total: 1 });
  const [best] = ideas;
  let written = '';
  await whileBudgetLasts(async () => {
    if (best) written = await writeOpening(phase, best);
  });
  const lastMood = tonightOf(notebook.thoughts('glimpse')).at(-1)?.mood;
  notebook.atomically(() => {
    notebook.add({
      kind: 'opening',
      state: 'kept',
      provenance: written ? 'model' : 'plain',
      text: written,
      sources: best?.sources ?? [],
    });
    const moodShift = mood && lastMood ? moodDistance(mood, lastMood) : 0;
    notebook.emit({ type: 'return-completed', ideas: ideas.length, moodShift });
  });
  if (ideas.length === 0) return { status: 'done', reason: 'nothing_tonight' };
  return { status: 'done', reason: written ? undefined : 'plain_opening' };
}

/** About the night's best idea. Empty if the model's sentences will not do. */
async function writeOpening(phase: PhaseContext, { text: idea, sources }: Thought): Promise<string> {
  const { subjectOf, vocabulary } = phase.snapshot;
  const slots = { ...slotsFor(phase, sources), idea };
  const answer = await ask(phase, { prompt: 'return', slots, ...OPENING }, openingSchema);
  if (!answer.ok) return '';
  const [met, matter] = [tidy(answer.value.met), tidy(answer.value.matter)];
  const text = `${met} ${matter}`;
  // A first sentence that names no notes tends to be a story about the user instead.
  const isNamed = (source: SourceQuote): boolean =>
    findQuote(subjectOf(source), met) !== null || vocabulary.likeness(subjectOf(source), met) > 0;
  const willDo =
    sources.every(isNamed) &&
    [met, matter].every(endsSentence) &&
    sentencesOf(text).length <= MAX_SENTENCES &&
    bytesIn(text) <= MAX_BYTES &&
    !isGarbled(text, sources) &&
    isGrounded(vocabulary, text, sources) &&
    // The first sentence is meant to follow the example.
    !copiesExample(vocabulary, matter, phase.prompts('return'), [idea, ...sources.flatMap(wordingOf)]) &&
    liftedFrom([idea, ...sources.map(({ quote }) => quote)])(text) <= MAX_LIFTED_SHARE;
  return willDo ? text : '';
}
