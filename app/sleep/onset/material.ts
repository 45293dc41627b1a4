import type { Selection } from '../../contract/cycle-event.ts';
import { highest, pairsAmong, shuffle, spreadOut } from '../../contract/random.ts';
import type { Mood } from '../../contract/sleep.ts';
import type { SourcePair, SourceQuote } from '../../contract/thought.ts';
import { NEUTRAL, selectionFor } from '../cycle/mood.ts';
import { byTurn, sourcesKey, type PhaseContext } from '../cycle/phase.ts';
import type { Felt, Snapshot, Snippet } from '../cycle/snapshot.ts';
import { COMPLETIONS_PER_ROUND } from './descent.ts';

const POOL_SIZES = { recent: 200, salient: 50, fading: 20 };
/** How many snippets a round is dealt from each pool. */
const HAND = { recent: 5, salient: 3, fading: 4 };
/** So that one long note cannot fill a pool. */
const RECENT_PER_NOTE = 8;
const SALIENT = 0.7;
const WEIGHTS = { recency: 0.4, salience: 0.3, mood: 0.3 };
const RECENCY_HALF_LIFE_DAYS = 14;
/** Light sleep reads one day only. A feeling that it found colours this many snippets on the same matter. */
const SNIPPETS_COLOURED = 12;

export interface Material extends Readonly<Record<keyof typeof HAND, readonly Snippet[]>> {
  readonly weightOf: (snippet: Snippet, selection: Selection) => number;
  readonly toneOf: (source: SourceQuote) => Mood;
}

export function gatherMaterial(phase: Pick<PhaseContext, 'snapshot' | 'notebook' | 'now'>): Material {
  const { pages } = phase.snapshot;
  const feelings = spreadFeelings(phase.snapshot);
  // Where nothing was felt, as in a folder that is read for the first time, links show what matters to its owner.
  const mostLinked = highest(pages, Infinity, ({ backlinks }) => backlinks);
  const noteIntensity = new Map(
    mostLinked.map(({ path, backlinks }, place) => [path, backlinks > 0 ? 1 - place / pages.length : 0]),
  );
  const salienceOf = ({ path, quote }: Snippet): number =>
    feelings.get(quote)?.intensity ?? noteIntensity.get(path) ?? 0;
  const toneOf = ({ quote }: SourceQuote): Mood => feelings.get(quote)?.mood ?? NEUTRAL;
  const felt = phase.snapshot.snippets.filter(({ quote }) => feelings.has(quote));
  const newestOf = (snippets: readonly Snippet[], count: number): Snippet[] =>
    highest(snippets, count, ({ ageDays }) => -ageDays);

  return {
    recent: newestOf(
      pages.flatMap(({ snippets }) => newestOf(snippets, RECENT_PER_NOTE)),
      POOL_SIZES.recent,
    ),
    salient: [...new Set([...felt, ...mostLinked.flatMap(({ snippets }) => snippets.slice(0, 1))])]
      .filter((snippet) => salienceOf(snippet) >= SALIENT)
      .slice(0, POOL_SIZES.salient),
    fading: byTurn(phase, 'fading')
      .slice(0, POOL_SIZES.fading)
      .flatMap(({ snippets }) => snippets.slice(0, 1)),
    toneOf,
    weightOf(snippet, selection) {
      const matches = selection === 'broad' || selectionFor(toneOf(snippet)) === selection;
      const weight =
        WEIGHTS.recency * 0.5 ** (snippet.ageDays / RECENCY_HALF_LIFE_DAYS) +
        WEIGHTS.salience * salienceOf(snippet) +
        WEIGHTS.mood * Number(matches);
      return weight + Number.EPSILON;
    },
  };
}

/** The feeling of each snippet that has one, by its words. */
function spreadFeelings({ felt, snippets, vocabulary }: Snapshot): Map<string, Felt> {
  // Weakest first, so that the strongest feeling has the last word.
  return new Map(
    highest(felt, Infinity, ({ intensity }) => -intensity).flatMap((feeling) =>
      vocabulary
        .closest(feeling.passage, snippets, SNIPPETS_COLOURED, ({ quote }) => quote)
        .map(({ quote }) => [quote, feeling] as const),
    ),
  );
}

/** Draws from each pool by weight. In a mood, half of what it gives shares that mood, if it has so much. */
export function dealHand(
  material: Material,
  selection: Selection,
  random: PhaseContext['random'],
): Snippet[] {
  const hand = (['recent', 'salient', 'fading'] as const).flatMap((pool) => {
    const drawn = shuffle(material[pool], random, (snippet) => material.weightOf(snippet, selection));
    const inMood = drawn
      .filter((snippet) => selection !== 'broad' && selectionFor(material.toneOf(snippet)) === selection)
      .slice(0, Math.ceil(HAND[pool] / 2));
    return [...new Set([...inMood, ...drawn])].slice(0, HAND[pool]);
  });
  return shuffle([...new Set(hand)], random);
}

/**
 * One round's pairs, none of them used before: one with an answer to the night's question, a far resonance, and the
 * pairs of a hand that have most in common.
 * Two passages drawn blindly have nothing to say to each other, and a model then only glues their words together.
 */
export async function dealRound(
  phase: PhaseContext,
  material: Material,
  selection: Selection,
): Promise<SourcePair[]> {
  const { snapshot, notebook, compare, random } = phase;
  const used = new Set(notebook.thoughts('glimpse').map(({ sources }) => sourcesKey(sources)));
  const isFresh = (pair: SourcePair): boolean => snapshot.areApart(...pair) && !used.has(sourcesKey(pair));
  const answers: readonly SourceQuote[] = snapshot.theme?.snippets ?? [];
  const hand = [...new Set([...answers, ...dealHand(material, selection, random)])];
  const candidates = pairsAmong<SourceQuote>(hand).filter(isFresh);
  const similarity = await compare(
    candidates.flat().map(({ quote }) => quote),
    phase,
  );
  const far = shuffle(snapshot.farPairs.filter(isFresh), random).slice(0, 1);
  const closest = highest(candidates, Infinity, ([a, b]) => similarity(a.quote, b.quote));
  const asked = closest.filter((pair) => pair.some((source) => answers.includes(source))).slice(0, 1);
  // A snippet serves twice only in a folder too small to fill the round otherwise.
  return [...new Set([...spreadOut([...asked, ...far, ...closest]), ...closest])].slice(
    0,
    COMPLETIONS_PER_ROUND,
  );
}
