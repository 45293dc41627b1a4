import { z } from 'zod';
import { estimateTokens } from '../contract/model.ts';
import type { Random } from '../contract/random.ts';
import { isInOtherLanguage } from '../text/language-name.ts';
import { liftedFrom, repeatedShare } from '../text/overlap.ts';
import { clip } from '../text/prose.ts';
import { wordsOf } from '../text/words.ts';
import { ask, refuseReply, type Answer, type Asker } from './ask.ts';

/** An anchor must be stronger than this to be dreamt. */
const STRONG = 0.5;
const ANCHORS = 3;
const PASSAGE_CHARACTERS = 4000;
/** In Chinese those characters would overflow the 4,096 tokens of context that servers often have. */
const PASSAGE_TOKENS = 1600;
const DREAM_CHARACTERS = 1000;
const MIN_WORDS = 8;

interface Tone {
  readonly passage: string;
  readonly feeling: string;
  readonly intensity: number;
}

export function strongestAnchors<Anchor extends Tone>(anchors: readonly Anchor[]): Anchor[] {
  return anchors
    .filter(({ intensity }) => intensity > STRONG)
    .toSorted((a, b) => b.intensity - a.intensity)
    .slice(0, ANCHORS);
}

/** Passages at random, as many as fit. */
export function drawPassages<Passage extends { readonly text: string }>(
  passages: readonly Passage[],
  random: Random,
): Passage[] {
  let [characters, tokens] = [PASSAGE_CHARACTERS, PASSAGE_TOKENS];
  return passages
    .map((passage) => ({ passage, lot: random() }))
    .sort((a, b) => a.lot - b.lot)
    .flatMap(({ passage }) => {
      const cost = estimateTokens(passage.text);
      if (passage.text.length > characters || cost > tokens) return [];
      characters -= passage.text.length;
      tokens -= cost;
      return [passage];
    });
}

export async function dreamNarrative(
  asker: Asker,
  anchors: readonly Tone[],
  passages: readonly string[],
  seed: number,
): Promise<Answer<string>> {
  const slots = { anchors: anchors.map(({ feeling, passage }) => `(${feeling}) ${passage}`), passages };
  const answer = await ask(
    asker,
    { prompt: 'narrative', slots, maxTokens: 600, temperature: 0.9, minP: 0.1, seed },
    z.object({ dream: z.string().meta({ maxLength: DREAM_CHARACTERS }) }),
  );
  if (!answer.ok) return answer;
  // A model that was stopped at the limit loses its unfinished sentence.
  const dream = clip(answer.value.dream, DREAM_CHARACTERS - 1).trim();
  const problem = faultOf(
    dream,
    [...anchors.map(({ passage }) => passage), ...passages],
    asker.prompts('narrative'),
  );
  return problem === null ? { ...answer, value: dream } : refuseReply(answer, problem);
}

function faultOf(dream: string, sources: readonly string[], prompt: string): string | null {
  if (wordsOf(dream).length < MIN_WORDS) return 'The model wrote too little for a dream.';
  if (/[,;:，、]$/.test(dream)) return 'The model stopped in the middle of a sentence.';
  if (repeatedShare(dream) > 0.3) return 'The model went round in circles.';
  if (liftedFrom([...sources, prompt])(dream) > 0.4) return 'The model copied what it was given.';
  if (isInOtherLanguage(dream, sources.join(' ')))
    return 'The model did not write in the language of the notes.';
  return null;
}
