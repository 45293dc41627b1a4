import { z } from 'zod';
import { ask } from '../ask.ts';
import { isGarbled, isGrounded, isWholeSentence } from '../judging/wording.ts';
import { sentencesOf } from '../memory/cut-up.ts';
import { moodDistance } from '../onset/mood.ts';
import { liftedFrom } from '../overlap.ts';
import { whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { offeredTonight, type Thought, tonightOf } from '../thought.ts';

const OPENING = { temperature: 0.3, maxTokens: 120 };
const [MIN_SENTENCES, MAX_SENTENCES] = [2, 3];
/** The ideas follow on their own cards, so an opening that mostly repeats them is of no use. */
const MAX_LIFTED_SHARE = 0.3;

const NOTHING_TONIGHT = 'Lull slept on your notes. No new idea came of it that is worth your time.';

const openingSchema = z.object({ opening: z.string() });

/** Writes the sentences that open the morning: the model's if they pass, and otherwise plain ones of Lull's own. */
export async function returnToWaking(sleeper: Sleeper): Promise<StepResult> {
  const { notebook, settings, mood } = sleeper;
  if (!settings.return) return { status: 'skipped', reason: 'turned_off' };
  const ideas = offeredTonight(notebook);
  // A night that broke down, or could not pay for its work, must not claim to have looked and found nothing.
  const broken = sleeper.cycle.earlier.find(
    ({ phase, status, reason }) => status === 'failed' || (phase !== 'onset' && reason === 'over_budget'),
  );
  if (broken && ideas.length === 0) return { status: 'skipped', reason: `needs_${broken.phase}` };
  if (notebook.checkpoint() === null) {
    notebook.atomically(() => {
      notebook.emit({ type: 'return-started', ideas: ideas.length });
      notebook.saveCheckpoint('started');
    });
  }

  sleeper.report({ label: 'Waking', done: 0, total: 1 });
  let written = '';
  await whileShareLasts(async () => {
    if (ideas.length > 0) written = await writeOpening(sleeper, ideas);
  });
  const lastMood = tonightOf(notebook.thoughts('glimpse')).at(-1)?.mood;
  notebook.atomically(() => {
    notebook.add({
      kind: 'opening',
      state: 'kept',
      provenance: written ? 'model' : 'plain',
      text: written || plainOpening(ideas),
      sources: ideas.flatMap(({ sources }) => sources),
    });
    const moodShift = mood && lastMood ? moodDistance(mood, lastMood) : 0;
    notebook.emit({ type: 'return-completed', ideas: ideas.length, moodShift });
  });
  if (ideas.length === 0) return { status: 'done', reason: 'nothing_tonight' };
  return { status: 'done', reason: written ? undefined : 'plain_opening' };
}

/** Empty if the model's sentences will not do. */
async function writeOpening(sleeper: Sleeper, ideas: readonly Thought[]): Promise<string> {
  const { subjectOf, vocabulary } = sleeper.snapshot;
  const sources = ideas.flatMap((idea) => idea.sources);
  const texts = ideas.map((idea) => idea.text);
  const slots = { ideas: ideas.map((idea) => `${idea.sources.map(subjectOf).join(' and ')}: ${idea.text}`) };
  const answer = await ask(sleeper, { prompt: 'return', slots, ...OPENING }, openingSchema);
  const sentences = answer.ok ? sentencesOf(answer.value.opening.replace(/\s+/g, ' ').trim()) : [];
  const text = sentences.slice(0, MAX_SENTENCES).join('').trim();
  const willDo =
    sentences.length >= MIN_SENTENCES &&
    isWholeSentence(text) &&
    !isGarbled(text, sources) &&
    isGrounded(vocabulary, text, sources) &&
    liftedFrom([...texts, ...sources.map(({ quote }) => quote)])(text) <= MAX_LIFTED_SHARE;
  return willDo ? text : '';
}

function plainOpening(ideas: readonly Thought[]): string {
  const [first, second] = ideas.map(({ sources }) => sources.map(({ title }) => `“${title}”`).join(' and '));
  if (first === undefined) return NOTHING_TONIGHT;
  return second === undefined
    ? `Lull slept on your notes and woke with one idea. It comes from ${first}.`
    : `Lull slept on your notes and woke with two ideas. One comes from ${first}, the other from ${second}.`;
}
