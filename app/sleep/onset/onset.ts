import { z } from 'zod';
import type { Cost } from '../../contract/model.ts';
import type { OnsetSettings } from '../../contract/settings.ts';
import type { SourcePair, Thought } from '../../contract/thought.ts';
import { sentencesOf } from '../../text/prose.ts';
import { requestFor } from '../ask.ts';
import { spendableCostBy, stepResultOf, whileBudgetLasts } from '../cycle/budget.ts';
import { selectionFor } from '../cycle/mood.ts';
import { slotsFor } from '../cycle/observer.ts';
import { ideaSchema, keptOf, tonightOf, type CycleSoFar, type PhaseContext } from '../cycle/phase.ts';
import { tidy } from '../cycle/wording.ts';
import type { StepResult } from '../steps.ts';
import {
  beginDescent,
  COMPLETIONS_PER_ROUND,
  descentSchema,
  nextRound,
  nextStep,
  planOnset,
  stageAt,
  temperatureAt,
  TOO_DEEP,
  type Descent,
} from './descent.ts';
import { dueForAssessment, judgeGlimpse, recordAssessment } from './glimpses.ts';
import { dealRound, gatherMaterial, type Material } from './material.ts';

/** The Dali interrupt: a completion is cut off here, before it can settle into an essay. */
const GLIMPSE_TOKENS = 80;
/** Keeps a hot sampler off the words that the model itself thinks absurd. */
const MIN_P = 0.1;
/** With this many kept, imagination has all that it can use, and optional rounds are left out. */
const ENOUGH_GLIMPSES = 10;

export function capturedTonight({ notebook }: Pick<PhaseContext, 'notebook'>): number {
  return tonightOf(keptOf(notebook.thoughts('glimpse'))).length;
}

export function onsetAllowance({ budget, depth }: CycleSoFar, settings: OnsetSettings): Cost {
  const { tokens, seconds } = spendableCostBy((unit) => budget[unit] * settings.budgetFraction);
  return { tokens, seconds: Math.min(seconds, planOnset(depth, settings).seconds) };
}

/** Rounds of short, ever hotter completions over snippets of the notes, each watched by the observer. */
export async function onset(phase: PhaseContext): Promise<StepResult> {
  const { notebook, settings } = phase;
  const { depth } = phase.cycle;
  if (!settings.enabled) return { status: 'skipped', reason: 'turned_off' };
  if (depth === 'none') return { status: 'skipped', reason: 'over_budget' };
  if (notebook.checkpoint() === null) begin(phase);

  const { leastRounds, mostRounds } = planOnset(depth, settings);
  const material = gatherMaterial(phase);
  const isDue = ({ round, completions }: Descent): boolean =>
    round <= mostRounds &&
    (round <= leastRounds || completions > 0 || capturedTonight(phase) < ENOUGH_GLIMPSES);
  const isWhole = await whileBudgetLasts(async () => {
    for (const glimpse of dueForAssessment(phase)) {
      recordAssessment(phase, glimpse, await judgeGlimpse(phase, glimpse));
    }
    while (isDue(descentOf(phase))) {
      await runRound(phase, material, mostRounds);
      endRound(phase);
    }
  });
  if (!isWhole) endRound(phase);
  const reason = phase.replies.finish();
  notebook.emit({ type: 'onset-completed', captured: capturedTonight(phase), cost: notebook.spent() });
  return stepResultOf({ isWhole, didWork: tonightOf(notebook.thoughts('glimpse')).length > 0, reason });
}

function descentOf({ notebook }: PhaseContext): Descent {
  return descentSchema.parse(notebook.checkpoint());
}

function begin({ notebook, settings, cycle: { depth }, allowance, mood }: PhaseContext): void {
  const stage = stageAt(temperatureAt(0, settings));
  notebook.atomically(() => {
    notebook.emit({ type: 'onset-started', depth, stage, allowance, mood, selection: selectionFor(mood) });
    notebook.saveCheckpoint(beginDescent(mood));
  });
}

async function runRound(phase: PhaseContext, material: Material, mostRounds: number): Promise<void> {
  const unjudged = phase.notebook.thoughts('glimpse').find(({ state }) => state === 'raw');
  if (unjudged) await watch(phase, material, unjudged);
  const { round, completions, guide } = descentOf(phase);
  if (completions === COMPLETIONS_PER_ROUND) return;
  const pairs = await dealRound(phase, material, selectionFor(guide));
  for (const [at, pair] of pairs.slice(0, COMPLETIONS_PER_ROUND - completions).entries()) {
    phase.report({
      label: 'Falling asleep',
      done: (round - 1) * COMPLETIONS_PER_ROUND + completions + at,
      total: Math.min(mostRounds, Math.max(round, phase.settings.rounds)) * COMPLETIONS_PER_ROUND,
    });
    await watch(phase, material, await drift(phase, pair));
  }
}

/** One completion. It is stored before it is judged, so that an alarm in between loses nothing. */
async function drift(phase: PhaseContext, sources: SourcePair): Promise<Thought> {
  const { model, prompts, signal, notebook, settings } = phase;
  const { step, mood } = descentOf(phase);
  const request = requestFor(prompts, {
    prompt: 'onset',
    slots: slotsFor(phase, sources),
    temperature: temperatureAt(step, settings),
    minP: MIN_P,
    maxTokens: GLIMPSE_TOKENS,
  });
  const { text, cutOff, ...cost } = await model.complete(
    { ...request, jsonSchema: z.toJSONSchema(ideaSchema) },
    signal,
  );
  if (text.trim() === '')
    phase.replies.count({ ok: false, problem: "The model's reply was empty.", ...cost });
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
async function watch(phase: PhaseContext, material: Material, glimpse: Thought): Promise<void> {
  const { notebook, settings } = phase;
  const assessment = await judgeGlimpse(phase, glimpse);
  const descent = descentOf(phase);
  const collapsed = assessment.flaw === 'incoherent';
  const step = nextStep(descent.step, collapsed, settings);
  const [before, after] = [temperatureAt(descent.step, settings), temperatureAt(step, settings)];
  const move = (from: number, to: number, temperature: number): void => {
    if (from !== to) notebook.emit({ type: 'depth-changed', from, to, temperature });
  };
  notebook.atomically(() => {
    if (collapsed) move(stageAt(before), TOO_DEEP, before);
    recordAssessment(phase, glimpse, assessment);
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

function endRound(phase: PhaseContext): void {
  const { notebook } = phase;
  const descent = descentOf(phase);
  const { round, completions, peakTemperature, capturedBefore } = descent;
  const captured = capturedTonight(phase);
  notebook.atomically(() => {
    if (completions > 0) {
      notebook.emit({ type: 'dali-interrupt', round, captured: captured - capturedBefore, peakTemperature });
    }
    notebook.saveCheckpoint(nextRound(descent, captured));
  });
}
