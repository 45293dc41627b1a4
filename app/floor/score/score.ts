import type { Lane, Traits } from '../../contract/resonance.ts';
import { placeOf, rowOf } from '../../text/sparse-rows.ts';
import { cosine } from '../../text/tf-idf.ts';
import { noteOfPassage } from '../index/corpus.ts';
import { areApart, lengthOf, type Adjacency, type Floor } from '../index/floor.ts';
import { rarity } from '../index/scales.ts';
import { isContent, termIn } from '../index/tokens.ts';
import { documentFrequency, vectorOf } from '../index/vectors.ts';
import { sentencesToRead } from '../meaning/sentences.ts';
import { ACROSS, MEANING, SCORE } from '../weights.ts';
import { bridgeMatches, echoMatches, isEcho, type Match, type Matcher } from './matches.ts';
import { sharedTargets, signalsOf, totalWeight, type Signal } from './signals.ts';

export interface ScoredPair {
  readonly score: number;
  readonly traits: Traits;
  readonly signals: readonly Signal[];
  /** Its first passage is in the note with the lower index. Null for a chain of links in a tiny folder. */
  readonly match: Match | null;
}

interface Scoring {
  readonly matchers?: readonly Matcher[];
  /** Takes each passage to hold a whole sentence, which only its text can tell. The score is then an upper bound. */
  readonly isHopeful?: boolean;
}

/** Scores two unlinked notes by their best two passages, in either order. Null if they are too weak a pair to show. */
export function scorePair(
  floor: Floor,
  adjacency: Adjacency,
  one: number,
  other: number,
  { matchers = [bridgeMatches, echoMatches], isHopeful = false }: Scoring = {},
): ScoredPair | null {
  const [a, b] = [Math.min(one, other), Math.max(one, other)];
  const eligibility = (floor.eligibility[a] ?? 0) * (floor.eligibility[b] ?? 0);
  if (eligibility < SCORE.minEligibility) return null;
  const matches = matchers
    .flatMap((find) => find(floor, a, b))
    .filter((each) => !isEcho(each) || !areOnOneSubject(floor, a, b));
  const tinyShare = Math.min(1, SCORE.tinyFolderNotes / floor.notes.length) ** 2;
  const targets = sharedTargets(floor, adjacency, a, b);
  const ofNotes =
    matches.length === 0
      ? 0
      : SCORE.bias + SCORE.sharedTargets * Math.min(1, totalWeight(targets)) + subjectLogOdds(floor, a, b);
  const [best] = matches
    .map((match) => ({
      match,
      logOdds:
        ofNotes +
        passageLogOdds(floor, match) +
        (isHopeful || hasSentences(floor, match) ? 0 : SCORE.noSentence),
    }))
    .sort((one, other) => other.logOdds - one.logOdds);
  const match = best?.match ?? null;
  const signals = signalsOf(targets, match);
  const logOdds = best?.logOdds ?? -Infinity;
  const odds = Math.max(Math.exp(logOdds), tinyShare * Math.sqrt(totalWeight(signals) * eligibility));
  const score = odds / (1 + odds);
  if (score < (areApart(floor, a, b) ? ACROSS.minScore : SCORE.min) || !signals[0]) return null;
  const traits: Traits = {
    lane: laneOf(floor, a, b),
    foundBy: match && isEcho(match) ? 'echo' : 'walk',
    evidenceKind: signals[0].kind,
  };
  return { score, traits, signals, match };
}

/** Notes on one subject make an obvious card, unless they lie in two folders, where nobody sees them together. */
function subjectLogOdds(floor: Floor, a: number, b: number): number {
  if (areApart(floor, a, b)) return 0;
  return (
    SCORE.sameSubject * noteCosine(floor, a, b) +
    SCORE.sharedTitleWord * Math.min(1, titleOverlap(floor, a, b))
  );
}

/** What the two passages themselves add to the log-odds of a good card. */
function passageLogOdds(floor: Floor, { passages, strength, closest }: Match): number {
  const words = Math.min(SCORE.fullWords, ...passages.map((passage) => lengthOf(floor, passage)));
  const byWords =
    SCORE.bridge * Math.log(Math.min(SCORE.maxBridge, SCORE.minBridge + Math.max(0, strength))) +
    SCORE.length * Math.log(words / SCORE.fullWords);
  if (!closest) return byWords;
  const likeness = MEANING.best - Math.abs(MEANING.best - Math.max(MEANING.unrelated, closest.cosine));
  const [one, other] = closest.sentences;
  return (
    byWords +
    SCORE.cosine * (likeness - MEANING.usualCosine) +
    SCORE.substance * ((one.substance + other.substance) / 2 - MEANING.usualSubstance)
  );
}

function hasSentences({ firstPassages, passagesOf }: Floor, { passages, closest }: Match): boolean {
  if (closest) return true;
  return passages.every((passage) => {
    const note = noteOfPassage(firstPassages, passage);
    const read = passagesOf(note)[passage - (firstPassages[note] ?? 0)];
    return read !== undefined && sentencesToRead(read).length > 0;
  });
}

/** The summed rarity of the words in both titles. */
function titleOverlap({ titles, vectors, notes }: Floor, a: number, b: number): number {
  const termsOf = (note: number): Set<number> => new Set(rowOf(titles, note).filter(isContent).map(termIn));
  const shared = [...termsOf(a).intersection(termsOf(b))];
  return shared.reduce((sum, term) => sum + rarity(documentFrequency(vectors, term), notes.length), 0);
}

export function laneOf(floor: Floor, a: number, b: number): Lane {
  return namesOther(floor, a, b) || areOnOneSubject(floor, a, b) ? 'near' : 'far';
}

function namesOther({ mentions }: Floor, a: number, b: number): boolean {
  return placeOf(rowOf(mentions.named, a), b) >= 0 || placeOf(rowOf(mentions.named, b), a) >= 0;
}

function noteCosine({ vectors }: Floor, a: number, b: number): number {
  return cosine(vectorOf(vectors, a), vectorOf(vectors, b), true);
}

/** They lie on one shelf, or use many of the same words. */
function areOnOneSubject(floor: Floor, a: number, b: number): boolean {
  const shelf = floor.shelves[a] ?? 0;
  return (shelf > 0 && shelf === floor.shelves[b]) || noteCosine(floor, a, b) >= SCORE.oneSubjectCosine;
}
