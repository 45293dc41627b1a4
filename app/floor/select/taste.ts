import type { Dismissal, Verdict } from '../../contract/fragment.ts';
import type { EvidenceKind, Lane, Traits } from '../../contract/resonance.ts';
import { SCORE, TASTE } from '../weights.ts';

export interface Judged {
  readonly verdict: Verdict;
  readonly dismissedAs: Dismissal | null;
  readonly score: number;
  readonly traits: Traits;
}

export interface Taste {
  /** The share of a morning that is kept for far pairs. The rest goes to the best of either lane. */
  readonly farShare: number;
  /** The least score that each lane shows. */
  readonly thresholds: Readonly<Record<Lane, number>>;
  /** Multiplies the score of a pair whose strongest evidence is of this kind; 1 where it is missing. */
  readonly preferences: Readonly<Partial<Record<EvidenceKind, number>>>;
}

type Counted = Judged & { readonly count: number };

/** Verdicts come oldest first. With none, this is the taste that everyone starts with. */
export function learnTaste(verdicts: readonly Judged[]): Taste {
  const weighted = verdicts.map((judged, at) => ({
    ...judged,
    count: TASTE.decay ** (verdicts.length - 1 - at),
  }));
  return {
    farShare: TASTE.maxFarShare * dismissalShare(weighted, 'obvious'),
    thresholds: { near: thresholdOf(weighted, 'near'), far: thresholdOf(weighted, 'far') },
    preferences: preferencesOf(weighted),
  };
}

/** A pair's score as this user would rank it, or 0 where it is too weak to show. */
export function tasteScore(
  taste: Taste,
  score: number,
  traits: Pick<Traits, 'lane' | 'evidenceKind'>,
): number {
  return score < taste.thresholds[traits.lane] ? 0 : score * (taste.preferences[traits.evidenceKind] ?? 1);
}

function total(verdicts: readonly Counted[]): number {
  return verdicts.reduce((sum, { count }) => sum + count, 0);
}

function promotions(verdicts: readonly Counted[]): number {
  return total(verdicts.filter(({ verdict }) => verdict === 'promoted'));
}

/** From 0 to 1: how far the dismissals with this reason outweigh the promotions. */
function dismissalShare(verdicts: readonly Counted[], reason: Dismissal): number {
  const complaints = total(verdicts.filter(({ dismissedAs }) => dismissedAs === reason));
  return complaints / (complaints + promotions(verdicts) + TASTE.smoothing);
}

function thresholdOf(verdicts: readonly Counted[], lane: Lane): number {
  const inLane = verdicts.filter(({ traits }) => traits.lane === lane);
  return SCORE.min + TASTE.maxThresholdRise * dismissalShare(inLane, 'unrelated');
}

/** Each kind's promotions against those that the user's overall rate would have given it. */
function preferencesOf(verdicts: readonly Counted[]): Taste['preferences'] {
  const rate = promotions(verdicts) / (total(verdicts) + TASTE.smoothing);
  const byKind = Map.groupBy(verdicts, ({ traits }) => traits.evidenceKind);
  return Object.fromEntries(
    [...byKind].map(([kind, own]) => [
      kind,
      Math.sqrt((promotions(own) + TASTE.smoothing) / (rate * total(own) + TASTE.smoothing)),
    ]),
  );
}
