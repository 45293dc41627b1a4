import { forShared, placeOf, rowOf } from '../../text/sparse-rows.ts';
import { hasOwnWords, passagesIn } from '../index/corpus.ts';
import type { Floor } from '../index/floor.ts';
import { forNames, isMention, mentionCount } from '../index/mentions.ts';
import { forPhrases, isContent, termIn, type TokenizedPassage } from '../index/tokens.ts';
import type { ScoredPair } from '../score/score.ts';
import { BRIDGE, CLARITY, RECEIPTS } from '../weights.ts';
import { NO_PASSAGE, spanAround, type Excerpt, type Span } from './quote.ts';

export interface MarkedExcerpt extends Excerpt {
  readonly marks: readonly Mark[];
}

/** The stretch of each note that best shows why they met, marked with what the other stretch shares. */
export function chooseExcerpts(
  floor: Floor,
  from: number,
  to: number,
  scored: ScoredPair,
): [MarkedExcerpt, MarkedExcerpt] {
  const [ofFrom, ofTo] = choosePassages(floor, from, to, scored);
  const [a, b] = [wholePassage(floor, from, ofFrom, to), wholePassage(floor, to, ofTo, from)];
  const isSignal = ({ kind, feature }: Mark): boolean =>
    kind === 'target' &&
    scored.signals.some((signal) => signal.kind !== 'mention' && signal.subject === feature);
  const narrow = (own: MarkedExcerpt, other: MarkedExcerpt): MarkedExcerpt => {
    const theirs = new Set(other.marks.filter(({ kind }) => kind !== 'name').map(({ feature }) => feature));
    const shared = own.marks.filter(({ kind, feature }) => kind === 'name' || theirs.has(feature));
    const marks = shared.length > 0 ? shared : own.marks.filter(isSignal);
    const span = spanAround(own.passage.text, marks, 'card');
    return { ...own, ...span, marks: marks.filter(({ start, end }) => start < span.end && end > span.start) };
  };
  // Each cut may drop words that the other had marked, so the first is cut again.
  const first = narrow(a, b);
  const second = narrow(b, first);
  return [narrow(first, second), second];
}

function choosePassages(
  floor: Floor,
  from: number,
  to: number,
  { signals, bridge }: ScoredPair,
): [number, number] {
  const all = (note: number): number[] => passagesIn(floor.firstPassages, note);
  const strength = bridge?.strength ?? 0;
  const mention = signals.find(({ kind }) => kind === 'mention');
  if (mention && (mention === signals[0] || mention.weight > strength)) {
    const [namer, named] = mention.subject === to ? [from, to] : [to, from];
    const withName = all(namer).filter((passage) => namesIn(floor, namer, passage, named).length > 0);
    const naming = bestOf(floor, withName, rowOf(floor.features.ofNote, named));
    // One word in a heading or in the title of a source shows less than two sentences that agree.
    const isSlight =
      (floor.clarity[naming] ?? 0) < CLARITY.minProse &&
      mentionCount(floor.mentions, namer, named, false) === 0;
    if (!isSlight || strength < BRIDGE.stray) {
      const answer = bestOf(floor, all(named), rowOf(floor.features.ofPassage, naming));
      return named === to ? [naming, answer] : [answer, naming];
    }
  }
  if (bridge && (strength >= BRIDGE.stray || signals[0]?.kind === 'words')) {
    const [ofLower, ofHigher] = bridge.passages;
    return from < to ? [ofLower, ofHigher] : [ofHigher, ofLower];
  }
  const subject = signals.find(({ kind }) => kind !== 'words' && kind !== 'mention')?.subject ?? -1;
  const pick = (note: number): number =>
    all(note).find((passage) => placeOf(rowOf(floor.features.ofPassage, passage), subject) >= 0) ??
    bestOf(floor, all(note), new Int32Array());
  return [pick(from), pick(to)];
}

/** The passage that holds most of `wanted`; where none holds much, the first that says something of its own. */
function bestOf(
  { clarity, emphasis, copies, features, featureWeights }: Floor,
  passages: readonly number[],
  wanted: Int32Array,
): number {
  let best = { passage: -1, worth: 0 };
  for (const [at, passage] of passages.entries()) {
    let sum = 1 / (1 + at / RECEIPTS.openingPassages);
    forShared(rowOf(features.ofPassage, passage), wanted, (feature) => (sum += featureWeights[feature] ?? 0));
    const worth =
      (sum * (clarity[passage] ?? 0) * (emphasis.focus[passage] ?? 0)) / (copies[passage] ?? 1) ** 2;
    if (worth > best.worth) best = { passage, worth };
  }
  return best.passage;
}

function wholePassage(floor: Floor, note: number, passage: number, other: number): MarkedExcerpt {
  const read = floor.read(note)[passage - (floor.firstPassages[note] ?? 0)];
  if (!read) return { passage: NO_PASSAGE, start: 0, end: 0, marks: [] };
  // What is no feature of the passage, such as the words of a template, is no evidence and gets no mark.
  const marks = featureMarks(floor, read).filter(
    ({ feature }) => placeOf(rowOf(floor.features.ofPassage, passage), feature) >= 0,
  );
  return {
    passage: read.passage,
    start: 0,
    end: read.passage.text.length,
    marks: [...marks, ...namesIn(floor, note, passage, other)],
  };
}

function namesIn(floor: Floor, note: number, passage: number, named: number): Mark[] {
  const read = floor.read(note)[passage - (floor.firstPassages[note] ?? 0)];
  return read && hasOwnWords(floor, passage) ? nameMarks(floor, read, named) : [];
}

/** Where a feature, or the other note's name, stands in a passage. */
export interface Mark extends Span {
  readonly kind: 'target' | 'words' | 'name';
  readonly feature: number;
  readonly weight: number;
}

function featureMarks(floor: Floor, { passage, words, tokens }: TokenizedPassage): Mark[] {
  const { firstTerm, firstPhrase, phrases } = floor.features;
  const marks: Mark[] = [];
  const add = (kind: Mark['kind'], feature: number, start = 0, end = 0): void => {
    marks.push({ kind, feature, start, end, weight: Math.max(0, floor.featureWeights[feature] ?? 0) });
  };
  const wordAt = (at: number): number => firstTerm + termIn(tokens[at] ?? 0);
  const counts = (at: number): boolean =>
    isContent(tokens[at] ?? 0) && (floor.featureWeights[wordAt(at)] ?? 0) > 0;
  for (const reference of passage.references) {
    add('target', floor.targets.idOf(reference), reference.start, reference.end);
  }
  for (const [at, { start, end }] of words.entries()) if (counts(at)) add('words', wordAt(at), start, end);
  forPhrases(tokens, (key, first, last) => {
    const phrase = phrases.numberOf(key);
    if (phrase >= 0 && (counts(first) || counts(last)))
      add('words', firstPhrase + phrase, words[first]?.start, words[last]?.end);
  });
  return marks;
}

function nameMarks({ mentions }: Floor, { words, tokens }: TokenizedPassage, note: number): Mark[] {
  const marks: Mark[] = [];
  forNames(mentions.names, tokens, (named, first, last) => {
    if (named !== note || !isMention(tokens, first, last)) return;
    marks.push({
      kind: 'name',
      feature: note,
      start: words[first]?.start ?? 0,
      end: words[last]?.end ?? 0,
      weight: RECEIPTS.nameWeight,
    });
  });
  return marks;
}
