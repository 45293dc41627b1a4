import { z } from 'zod';
import { sentencesOf } from '../../text/prose.ts';
import { requestFor } from '../ask.ts';
import { slotsFor } from '../judging/observer.ts';
import { tidy } from '../judging/wording.ts';
import { outcomeOf, whileShareLasts } from '../share.ts';
import type { Sleeper } from '../sleeper.ts';
import type { StepResult } from '../steps.ts';
import { ideaSchema, keptOf, tonightOf, type SourcePair, type Thought } from '../thought.ts';
import { dueForJudgement, judgeGlimpse, recordJudgement } from './catch.ts';
import { planOnset } from './depth.ts';
import { beginDescent, descentSchema, nextRound, type Descent } from './descent.ts';
import { COMPLETIONS_PER_ROUND, nextStep, stageAt, temperatureAt, TOO_DEEP } from './hori.ts';
import { dealRound, gatherMaterial, type Material } from './material.ts';
import { selectionFor } from './mood.ts';

/** The Dali interrupt: a completion is cut off here, before it can settle into an essay. */
const GLIMPSE_TOKENS = 80;
/** Keeps a hot sampler off the words that the model itself thinks absurd. */
const MIN_P = 0.1;
/** With this many kept, imagination has all that it can use, and optional rounds are left out. */
const ENOUGH_GLIMPSES = 10;

export function capturedTonight({ notebook }: Pick<Sleeper, 'notebook'>): number {
  return tonightOf(keptOf(notebook.thoughts('glimpse'))).length;
}

/** Rounds of short, ever hotter completions over scraps of the notes, each watched by the observer. */
export async function onset(sleeper: Sleeper): Promise<StepResult> {
  const { notebook, settings } = sleeper;
  const { depth } = sleeper.cycle;
  if (!settings.enabled) return { status: 'skipped', reason: 'turned_off' };
  if (depth === 'none') return { status: 'skipped', reason: 'over_budget' };
  if (notebook.checkpoint() === null) begin(sleeper);

  const { leastRounds, mostRounds } = planOnset(depth, settings);
  const material = gatherMaterial(sleeper);
  const isDue = ({ round, completions }: Descent): boolean =>
    round <= mostRounds &&
    (round <= leastRounds || completions > 0 || capturedTonight(sleeper) < ENOUGH_GLIMPSES);
  const isWhole = await whileShareLasts(async () => {
    for (const glimpse of dueForJudgement(sleeper)) {
      recordJudgement(sleeper, glimpse, await judgeGlimpse(sleeper, glimpse));
    }
    while (isDue(descentOf(sleeper))) {
      await runRound(sleeper, material, mostRounds);
      endRound(sleeper);
    }
  });
  if (!isWhole) endRound(sleeper);
  const reason = sleeper.tally.finish();
  notebook.emit({ type: 'onset-completed', captured: capturedTonight(sleeper), cost: notebook.spent() });
  return outcomeOf({ isWhole, didWork: tonightOf(notebook.thoughts('glimpse')).length > 0, reason });
}

function descentOf({ notebook }: Sleeper): Descent {
  return descentSchema.parse(notebook.checkpoint());
}

function begin({ notebook, settings, cycle: { depth }, allowance, mood }: Sleeper): void {
  const stage = stageAt(temperatureAt(0, settings));
  notebook.atomically(() => {
    notebook.emit({ type: 'onset-started', depth, stage, allowance, mood, selection: selectionFor(mood) });
    notebook.saveCheckpoint(beginDescent(mood));
  });
}

async function runRound(sleeper: Sleeper, material: Material, mostRounds: number): Promise<void> {
  const unjudged = sleeper.notebook.thoughts('glimpse').find(({ state }) => state === 'raw');
  if (unjudged) await watch(sleeper, material, unjudged);
  const { round, completions, guide } = descentOf(sleeper);
  if (completions === COMPLETIONS_PER_ROUND) return;
  const pairs = await dealRound(sleeper, material, selectionFor(guide));
  for (const [at, pair] of pairs.slice(0, COMPLETIONS_PER_ROUND - completions).entries()) {
    sleeper.report({
      label: 'Falling asleep',
      done: (round - 1) * COMPLETIONS_PER_ROUND + completions + at,
      total: Math.min(mostRounds, Math.max(round, sleeper.settings.rounds)) * COMPLETIONS_PER_ROUND,
    });
    await watch(sleeper, material, await drift(sleeper, pair));
  }
}

/** One completion. It is stored before it is judged, so that an alarm in between loses nothing. */
async function drift(sleeper: Sleeper, sources: SourcePair): Promise<Thought> {
  const { model, prompts, signal, notebook, settings } = sleeper;
  const { step, mood } = descentOf(sleeper);
  const request = requestFor(prompts, {
    prompt: 'onset',
    slots: slotsFor(sleeper, sources),
    temperature: temperatureAt(step, settings),
    minP: MIN_P,
    maxTokens: GLIMPSE_TOKENS,
  });
  const { text, cutOff, ...cost } = await model.complete(
    { ...request, jsonSchema: z.toJSONSchema(ideaSchema) },
    signal,
  );
  if (text.trim() === '')
    sleeper.tally.count({ ok: false, problem: "The model's reply was empty.", ...cost });
  const glimpse = { text: asGlimpse(text, cutOff), sources, mood };
  return notebook.add({ ...glimpse, kind: 'glimpse', state: 'raw', provenance: 'hypnagogic' });
}

/** A reply that was cut off is no longer JSON. It ends at its last whole sentence, or trails off if it has none. */
export function asGlimpse(reply: string, cutOff: boolean): string {
  const idea = /"idea"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*)/u.exec(reply)?.[1];
  const text = tidy(idea === undefined ? reply : String(JSON.parse(`${idea}"`)));
  if (!cutOff || text === '') return text;
  return sentencesOf(text).slice(0, -1).join('').trim() || `${text}…`;
}

/** Judges a glimpse, and goes one step deeper, or some steps back if coherence has collapsed. */
async function watch(sleeper: Sleeper, material: Material, glimpse: Thought): Promise<void> {
  const { notebook, settings } = sleeper;
  const judgement = await judgeGlimpse(sleeper, glimpse);
  const descent = descentOf(sleeper);
  const collapsed = judgement.flaw === 'incoherent';
  const step = nextStep(descent.step, collapsed, settings);
  const [before, after] = [temperatureAt(descent.step, settings), temperatureAt(step, settings)];
  const move = (from: number, to: number, temperature: number): void => {
    if (from !== to) notebook.emit({ type: 'depth-changed', from, to, temperature });
  };
  notebook.atomically(() => {
    if (collapsed) move(stageAt(before), TOO_DEEP, before);
    recordJudgement(sleeper, glimpse, judgement);
    move(collapsed ? TOO_DEEP : stageAt(before), stageAt(after), after);
    notebook.saveCheckpoint({
      ...descent,
      step,
      completions: descent.completions + 1,
      peakTemperature: Math.max(descent.peakTemperature, before),
      tones: [...descent.tones, ...glimpse.sources.map(material.toneOf)],
    } satisfies Descent);
  });
}

function endRound(sleeper: Sleeper): void {
  const { notebook } = sleeper;
  const descent = descentOf(sleeper);
  const { round, completions, peakTemperature, capturedBefore } = descent;
  const captured = capturedTonight(sleeper);
  notebook.atomically(() => {
    if (completions > 0) {
      notebook.emit({ type: 'dali-interrupt', round, captured: captured - capturedBefore, peakTemperature });
    }
    notebook.saveCheckpoint(nextRound(descent, captured));
  });
}
