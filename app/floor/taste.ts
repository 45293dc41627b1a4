import type { Dismissal, Verdict } from '../contract/fragment.ts';
import type { EvidenceKind, Lane, Traits } from '../contract/resonance.ts';

/** Below this score a pair is not worth anyone's morning. */
export const WEAKEST_SCORE = 0.3;

/** Three places of five. */
const USUAL_FAR_SHARE = 0.6;
/** Enough to turn a place or, with many verdicts, nearly two. */
const MOST_FAR_SHIFT = 0.3;
const MOST_BAR_RISE = 0.2;
/** How many verdicts it takes to move taste half as far as it can go. */
const DOUBT = 6;
/** What is left of a verdict after each later one, so that taste can change: half is gone after 140. */
const FADING = 0.995;

export interface Judged {
  readonly verdict: Verdict;
  readonly dismissedAs: Dismissal | null;
  readonly score: number;
  readonly traits: Traits;
}

export interface Taste {
  /** The share of a morning that goes to the far lane. */
  readonly farShare: number;
  /** The least score that each lane shows. */
  readonly bars: Readonly<Record<Lane, number>>;
  /** Multiplies the score of a pair whose strongest evidence is of this kind; 1 where it is missing. */
  readonly likings: Readonly<Partial<Record<EvidenceKind, number>>>;
}

type Counted = Judged & { readonly count: number };

/** Verdicts come oldest first. With none, this is the taste that everyone starts with. */
export function learnTaste(verdicts: readonly Judged[]): Taste {
  const counted = verdicts.map((judged, at) => ({ ...judged, count: FADING ** (verdicts.length - 1 - at) }));
  return {
    farShare: USUAL_FAR_SHARE + MOST_FAR_SHIFT * complaint(counted, 'obvious'),
    bars: { near: barOf(counted, 'near'), far: barOf(counted, 'far') },
    likings: likingsOf(counted),
  };
}

/** A pair's score as this user would rank it, or 0 where it is too weak to show. */
export function appeal(taste: Taste, score: number, traits: Pick<Traits, 'lane' | 'evidenceKind'>): number {
  return score < taste.bars[traits.lane] ? 0 : score * (taste.likings[traits.evidenceKind] ?? 1);
}

function total(verdicts: readonly Counted[]): number {
  return verdicts.reduce((sum, { count }) => sum + count, 0);
}

function promotions(verdicts: readonly Counted[]): number {
  return total(verdicts.filter(({ verdict }) => verdict === 'promoted'));
}

/** From 0 to 1: how far the dismissals with this reason outweigh the promotions. */
function complaint(verdicts: readonly Counted[], reason: Dismissal): number {
  const complaints = total(verdicts.filter(({ dismissedAs }) => dismissedAs === reason));
  return complaints / (complaints + promotions(verdicts) + DOUBT);
}

function barOf(verdicts: readonly Counted[], lane: Lane): number {
  const inLane = verdicts.filter(({ traits }) => traits.lane === lane);
  return WEAKEST_SCORE + MOST_BAR_RISE * complaint(inLane, 'unrelated');
}

/** Each kind's promotions against those that the user's overall rate would have given it. */
function likingsOf(verdicts: readonly Counted[]): Taste['likings'] {
  const rate = promotions(verdicts) / (total(verdicts) + DOUBT);
  const byKind = Map.groupBy(verdicts, ({ traits }) => traits.evidenceKind);
  return Object.fromEntries(
    [...byKind].map(([kind, own]) => [
      kind,
      Math.sqrt((promotions(own) + DOUBT) / (rate * total(own) + DOUBT)),
    ]),
  );
}
