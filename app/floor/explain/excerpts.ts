import { placeOf, rowOf } from '../../text/sparse-rows.ts';
import { highest } from '../../contract/random.ts';
import type { Span } from '../../text/prose.ts';
import { isStatement, passagesIn } from '../index/corpus.ts';
import { featureOfPhrase } from '../index/features.ts';
import type { Floor } from '../index/floor.ts';
import { forPhrases } from '../index/phrases.ts';
import { targetOf } from '../index/targets.ts';
import { isContent, termIn, type TokenizedPassage } from '../index/tokens.ts';
import { isEcho } from '../score/matches.ts';
import type { ScoredPair } from '../score/score.ts';
import { RECEIPTS } from '../weights.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from './quote.ts';

export interface MarkedExcerpt extends Excerpt {
  readonly marks: readonly Mark[];
}

/** The stretch of each note that best shows why they met, marked with what the other stretch shares: words and links, or for an echo its sentence. */
export function chooseExcerpts(
  floor: Floor,
  from: number,
  to: number,
  scored: ScoredPair,
): [MarkedExcerpt, MarkedExcerpt] {
  const { match, signals } = scored;
  const [a, b] = [wholePassage(floor, from, to, scored), wholePassage(floor, to, from, scored)];
  if (match && isEcho(match)) return [aroundSentence(a), aroundSentence(b)];
  const isSignal = ({ kind, feature }: Mark): boolean =>
    kind === 'target' && signals.some(({ subject }) => subject === feature);
  const narrow = (own: MarkedExcerpt, other: MarkedExcerpt, sentence: readonly Mark[]): MarkedExcerpt => {
    const theirs = new Set(other.marks.map(({ feature }) => feature));
    const shared = own.marks.filter(({ feature }) => theirs.has(feature));
    const marks = shared.length > 0 ? shared : own.marks.filter(isSignal);
    const span = spanAround(own.passage.text, [...marks, ...sentence], 'card');
    return { ...own, ...span, marks: marks.filter(({ start, end }) => start < span.end && end > span.start) };
  };
  // Each cut may drop words that the other had marked, so the first is cut again.
  const first = narrow(a, b, a.sentence);
  const second = narrow(b, first, b.sentence);
  return [narrow(first, second, a.sentence), second];
}

/** With every feature marked. */
interface WholePassage extends MarkedExcerpt {
  /** Its sentence that is closest to the other passage, if the model has read both. */
  readonly sentence: readonly Mark[];
}

function aroundSentence({ passage, sentence }: WholePassage): MarkedExcerpt {
  return { passage, ...spanAround(passage.text, sentence, 'card'), marks: sentence };
}

function wholePassage(
  floor: Floor,
  note: number,
  other: number,
  { match, signals }: ScoredPair,
): WholePassage {
  const side = note < other ? 0 : 1;
  const passage = match?.passages[side] ?? passageForChain(floor, note, signals[0]?.subject ?? -1);
  const read = floor.read(note)[passage - (floor.firstPassages[note] ?? 0)];
  if (!read) return { passage: NO_PASSAGE, start: 0, end: 0, marks: [], sentence: [] };
  const closest = match?.closest?.sentences[side];
  return {
    passage: read.passage,
    start: 0,
    end: read.passage.text.length,
    // What is no feature of the passage, such as the words of a template, is no evidence and gets no mark.
    marks: featureMarks(floor, read).filter(({ feature }) => holds(floor, passage, feature)),
    sentence: closest
      ? [
          {
            kind: 'sentence',
            feature: -1,
            start: closest.start,
            end: closest.end,
            weight: RECEIPTS.sentenceWeight,
          },
        ]
      : [],
  };
}

function holds({ features }: Floor, passage: number, feature: number): boolean {
  return placeOf(rowOf(features.ofPassage, passage), feature) >= 0;
}

/** The statement that holds the shared link, or else the first that reads best. */
function passageForChain(floor: Floor, note: number, target: number): number {
  const worth = (passage: number): number =>
    (floor.clarity[passage] ?? 0) / (floor.copies[passage] ?? 1) +
    Number(isStatement(floor, passage) && holds(floor, passage, target));
  return highest(passagesIn(floor.firstPassages, note), 1, worth)[0] ?? -1;
}

/** Where a feature, or the sentence that the model matched, stands in a passage. */
export interface Mark extends Span {
  readonly kind: 'target' | 'words' | 'sentence';
  readonly feature: number;
  readonly weight: number;
}

function featureMarks(floor: Floor, { passage, words, tokens }: TokenizedPassage): Mark[] {
  const { firstTerm } = floor.features;
  const marks: Mark[] = [];
  const add = (kind: Mark['kind'], feature: number, start = 0, end = 0): void => {
    marks.push({ kind, feature, start, end, weight: Math.max(0, floor.featureWeights[feature] ?? 0) });
  };
  const wordAt = (at: number): number => firstTerm + termIn(tokens[at] ?? 0);
  const counts = (at: number): boolean =>
    isContent(tokens[at] ?? 0) && (floor.featureWeights[wordAt(at)] ?? 0) > 0;
  for (const reference of passage.references) {
    add('target', targetOf(floor.targets, reference), reference.start, reference.end);
  }
  for (const [at, { start, end }] of words.entries()) if (counts(at)) add('words', wordAt(at), start, end);
  forPhrases(tokens, (key, first, last) => {
    const phrase = featureOfPhrase(floor.features, key);
    if (phrase >= 0 && (counts(first) || counts(last)))
      add('words', phrase, words[first]?.start, words[last]?.end);
  });
  return marks;
}
