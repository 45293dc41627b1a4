import type { Passage } from '../../contract/graph.ts';
import type { Judgement } from '../judge.ts';
import type { Floor } from '../prepare.ts';
import { rowSize } from '../rows.ts';
import { tokenize, type ReadPassage } from '../text/tokens.ts';
import { cueMarks, nameMarks, type Mark } from './marks.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from './quote.ts';

/** A bridge below this is a stray word or two, and says less than the links do. */
const FAINT_BRIDGE = 0.35;

export interface MarkedExcerpt extends Excerpt {
  readonly marks: readonly Mark[];
}

/** One passage of a note, as a candidate for its half of the card. */
interface Option {
  readonly passage: Passage;
  readonly number: number;
  readonly marks: readonly Mark[];
}

/** The stretch of each note that best shows why they met, marked with what the other stretch shares. */
export function chooseExcerpts(
  floor: Floor,
  from: number,
  to: number,
  judgement: Judgement,
): [MarkedExcerpt, MarkedExcerpt] {
  const [a, b] = choosePassages(floor, from, to, judgement);
  const isShared = (mark: Mark, others: readonly Mark[]): boolean =>
    mark.kind === 'name' || others.some(({ kind, cue }) => kind === mark.kind && cue === mark.cue);
  const isClue = (mark: Mark): boolean =>
    mark.kind === 'target' &&
    judgement.clues.some(({ kind, subject }) => kind !== 'mention' && subject === mark.cue);
  const narrow = (own: Option | MarkedExcerpt, other: Option | MarkedExcerpt): MarkedExcerpt => {
    const others = [...new Map(other.marks.map((mark) => [`${mark.kind} ${mark.cue}`, mark])).values()];
    const shared = own.marks.filter((mark) => isShared(mark, others));
    const marks = shared.length > 0 ? shared : own.marks.filter(isClue);
    const span = spanAround(own.passage.text, marks, 'card');
    return {
      passage: own.passage,
      ...span,
      marks: marks.filter(({ start, end }) => start < span.end && end > span.start),
    };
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
  { clues, bridge }: Judgement,
): [Option, Option] {
  const [ofFrom, ofTo] = [optionsOf(floor, from, to), optionsOf(floor, to, from)];
  const strength = bridge?.strength ?? 0;
  const mention = clues.find(({ kind }) => kind === 'mention');
  if (mention && (mention === clues[0] || mention.weight > strength)) {
    const [namer, named] = mention.subject === to ? [ofFrom, ofTo] : [ofTo, ofFrom];
    const naming = bestOf(
      floor,
      namer.filter(({ marks }) => marks.some(({ kind }) => kind === 'name')),
      named,
    );
    const answer = bestOf(floor, named, [naming]);
    return mention.subject === to ? [naming, answer] : [answer, naming];
  }
  const isBridge = ({ number }: Option): boolean =>
    (strength >= FAINT_BRIDGE || clues[0]?.kind === 'words') && bridge?.passages.includes(number) === true;
  const subject = clues.find(({ kind }) => kind !== 'words' && kind !== 'mention')?.subject;
  const pick = (options: readonly Option[]): Option =>
    options.find(isBridge) ??
    options.find(({ marks }) => marks.some(({ kind, cue }) => kind === 'target' && cue === subject)) ??
    bestOf(floor, options, []);
  return [pick(ofFrom), pick(ofTo)];
}

function optionsOf(floor: Floor, note: number, other: number): Option[] {
  const toOption = (read: ReadPassage, at: number): Option => {
    const number = (floor.firstPassages[note] ?? 0) + at;
    // Template text and copied text have no cues, and get no marks.
    const isEvidence = rowSize(floor.cues.ofPassage, number) > 0;
    const marks = isEvidence ? cueMarks(floor, read) : [];
    const hasWords = floor.copies[number] === 1 && read.passage.role !== 'property';
    return {
      passage: read.passage,
      number,
      marks: hasWords
        ? [...marks, ...nameMarks(floor, read, other)]
        : marks.filter(({ kind }) => kind === 'target'),
    };
  };
  return tokenize(floor.lexicon, floor.corpus.passagesOf(note)).map(toOption);
}

/** The passage that shares most with `others`; where none shares much, the first that says something of its own. */
function bestOf({ clarity, copies }: Floor, options: readonly Option[], others: readonly Option[]): Option {
  const theirs = new Set(others.flatMap(({ marks }) => marks.map(({ cue }) => cue)));
  const worthOf = ({ marks, number }: Option, at: number): number => {
    const shared = new Map(
      marks
        .filter(({ kind, cue }) => kind !== 'name' && theirs.has(cue))
        .map(({ cue, weight }) => [cue, weight]),
    );
    const opening = 1 / (1 + at / 10);
    return (
      ((clarity[number] ?? 0) * (opening + shared.values().reduce((sum, weight) => sum + weight, 0))) /
      (copies[number] ?? 1) ** 2
    );
  };
  const ranked = options
    .map((option, at) => ({ option, worth: worthOf(option, at) }))
    .sort((a, b) => b.worth - a.worth);
  return ranked[0]?.option ?? { passage: NO_PASSAGE, number: -1, marks: [] };
}
