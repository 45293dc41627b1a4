import type { Selection } from '../../contract/cycle-event.ts';
import { highest, pairsAmong, shuffle, spreadOut } from '../../contract/random.ts';
import type { Mood } from '../../contract/sleep.ts';
import { byTurn } from '../memory/pages.ts';
import type { Felt, Scrap, Snapshot } from '../memory/snapshot.ts';
import type { Sleeper } from '../sleeper.ts';
import { pairKey, type Source, type SourcePair } from '../thought.ts';
import { COMPLETIONS_PER_ROUND } from './hori.ts';
import { NEUTRAL, selectionFor } from './mood.ts';

const POOL_SIZES = { recent: 200, salient: 50, fading: 20 };
/** How many scraps a round is dealt from each pool. */
const HAND = { recent: 5, salient: 3, fading: 4 };
/** So that one long note cannot fill a pool. */
const RECENT_PER_NOTE = 8;
const SALIENT = 0.7;
const WEIGHTS = { recency: 0.4, salience: 0.3, mood: 0.3 };
const RECENCY_HALF_LIFE_DAYS = 14;
/** Light sleep reads one day only. A feeling that it found colours this many scraps on the same matter. */
const SCRAPS_COLOURED = 12;

export interface Material extends Readonly<Record<keyof typeof HAND, readonly Scrap[]>> {
  readonly weightOf: (scrap: Scrap, selection: Selection) => number;
  readonly toneOf: (source: Source) => Mood;
}

export function gatherMaterial(sleeper: Pick<Sleeper, 'snapshot' | 'notebook' | 'now'>): Material {
  const { pages } = sleeper.snapshot;
  const feelings = spreadFeelings(sleeper.snapshot);
  // Where nothing was felt, as in a folder that is read for the first time, links show what matters to its owner.
  const mostLinked = highest(pages, Infinity, ({ backlinks }) => backlinks);
  const standing = new Map(
    mostLinked.map(({ path, backlinks }, place) => [path, backlinks > 0 ? 1 - place / pages.length : 0]),
  );
  const salienceOf = ({ path, quote }: Scrap): number =>
    feelings.get(quote)?.intensity ?? standing.get(path) ?? 0;
  const toneOf = ({ quote }: Source): Mood => feelings.get(quote)?.mood ?? NEUTRAL;
  const felt = sleeper.snapshot.scraps.filter(({ quote }) => feelings.has(quote));
  const newestOf = (scraps: readonly Scrap[], count: number): Scrap[] =>
    highest(scraps, count, ({ ageDays }) => -ageDays);

  return {
    recent: newestOf(
      pages.flatMap(({ scraps }) => newestOf(scraps, RECENT_PER_NOTE)),
      POOL_SIZES.recent,
    ),
    salient: [...new Set([...felt, ...mostLinked.flatMap(({ scraps }) => scraps.slice(0, 1))])]
      .filter((scrap) => salienceOf(scrap) >= SALIENT)
      .slice(0, POOL_SIZES.salient),
    fading: byTurn(sleeper, 'fading')
      .slice(0, POOL_SIZES.fading)
      .flatMap(({ scraps }) => scraps.slice(0, 1)),
    toneOf,
    weightOf(scrap, selection) {
      const matches = selection === 'broad' || selectionFor(toneOf(scrap)) === selection;
      const weight =
        WEIGHTS.recency * 0.5 ** (scrap.ageDays / RECENCY_HALF_LIFE_DAYS) +
        WEIGHTS.salience * salienceOf(scrap) +
        WEIGHTS.mood * Number(matches);
      return weight + Number.EPSILON;
    },
  };
}

/** The feeling of each scrap that has one, by its words. */
function spreadFeelings({ felt, scraps, vocabulary }: Snapshot): Map<string, Felt> {
  // Weakest first, so that the strongest feeling has the last word.
  return new Map(
    highest(felt, Infinity, ({ intensity }) => -intensity).flatMap((feeling) =>
      vocabulary
        .closest(feeling.passage, scraps, SCRAPS_COLOURED, ({ quote }) => quote)
        .map(({ quote }) => [quote, feeling] as const),
    ),
  );
}

/** Draws from each pool by weight. In a mood, half of what it gives shares that mood, if it has so much. */
export function dealHand(material: Material, selection: Selection, random: Sleeper['random']): Scrap[] {
  const hand = (['recent', 'salient', 'fading'] as const).flatMap((pool) => {
    const drawn = shuffle(material[pool], random, (scrap) => material.weightOf(scrap, selection));
    const inMood = drawn
      .filter((scrap) => selection !== 'broad' && selectionFor(material.toneOf(scrap)) === selection)
      .slice(0, Math.ceil(HAND[pool] / 2));
    return [...new Set([...inMood, ...drawn])].slice(0, HAND[pool]);
  });
  return shuffle([...new Set(hand)], random);
}

/**
 * One round's pairs, none of them used before: a far resonance, and the pairs of a hand that have most in common.
 * Two passages drawn blindly have nothing to say to each other, and a model then only glues their words together.
 */
export async function dealRound(
  sleeper: Sleeper,
  material: Material,
  selection: Selection,
): Promise<SourcePair[]> {
  const { snapshot, notebook, gauge, random } = sleeper;
  const used = new Set(notebook.thoughts('glimpse').map(({ sources }) => pairKey(sources)));
  const isFresh = (pair: SourcePair): boolean => snapshot.areApart(...pair) && !used.has(pairKey(pair));
  const hand = dealHand(material, selection, random);
  const candidates = pairsAmong<Source>(hand).filter(isFresh);
  const similarity = await gauge(
    candidates.flat().map(({ quote }) => quote),
    sleeper,
  );
  const far = shuffle(snapshot.farPairs.filter(isFresh), random).slice(0, 1);
  const closest = highest(candidates, Infinity, ([a, b]) => similarity(a.quote, b.quote));
  // A scrap serves twice only in a folder too small to fill the round otherwise.
  return [...new Set([...spreadOut([...far, ...closest]), ...closest])].slice(0, COMPLETIONS_PER_ROUND);
}
