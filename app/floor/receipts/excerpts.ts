import { STRAY_BRIDGE } from '../bridge.ts';
import type { Judgement } from '../judge.ts';
import type { Floor } from '../prepare.ts';
import { forShared, placeOf, rowOf } from '../rows.ts';
import { LEAST_PROSE } from '../text/clarity.ts';
import { timesSpoken } from '../text/mentions.ts';
import { hasOwnWords, passagesIn } from '../text/scan.ts';
import { cueMarks, nameMarks, type Mark } from './marks.ts';
import { NO_PASSAGE, spanAround, type Excerpt } from './quote.ts';

/** A note's first passages tend to say what it is about. This far down, that advantage has halved. */
const OPENING_PASSAGES = 10;

export interface MarkedExcerpt extends Excerpt {
  readonly marks: readonly Mark[];
}

/** The stretch of each note that best shows why they met, marked with what the other stretch shares. */
export function chooseExcerpts(
  floor: Floor,
  from: number,
  to: number,
  judgement: Judgement,
): [MarkedExcerpt, MarkedExcerpt] {
  const [ofFrom, ofTo] = choosePassages(floor, from, to, judgement);
  const [a, b] = [wholePassage(floor, from, ofFrom, to), wholePassage(floor, to, ofTo, from)];
  const isClue = ({ kind, cue }: Mark): boolean =>
    kind === 'target' && judgement.clues.some((clue) => clue.kind !== 'mention' && clue.subject === cue);
  const narrow = (own: MarkedExcerpt, other: MarkedExcerpt): MarkedExcerpt => {
    const theirs = new Set(other.marks.filter(({ kind }) => kind !== 'name').map(({ cue }) => cue));
    const shared = own.marks.filter(({ kind, cue }) => kind === 'name' || theirs.has(cue));
    const marks = shared.length > 0 ? shared : own.marks.filter(isClue);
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
  { clues, bridge }: Judgement,
): [number, number] {
  const all = (note: number): number[] => passagesIn(floor.firstPassages, note);
  const strength = bridge?.strength ?? 0;
  const mention = clues.find(({ kind }) => kind === 'mention');
  if (mention && (mention === clues[0] || mention.weight > strength)) {
    const [namer, named] = mention.subject === to ? [from, to] : [to, from];
    const withName = all(namer).filter((passage) => namesIn(floor, namer, passage, named).length > 0);
    const naming = bestOf(floor, withName, rowOf(floor.cues.ofNote, named));
    // One word in a heading or in the title of a source shows less than two sentences that agree.
    const isSlight =
      (floor.clarity[naming] ?? 0) < LEAST_PROSE && timesSpoken(floor.mentions, namer, named, false) === 0;
    if (!isSlight || strength < STRAY_BRIDGE) {
      const answer = bestOf(floor, all(named), rowOf(floor.cues.ofPassage, naming));
      return named === to ? [naming, answer] : [answer, naming];
    }
  }
  if (bridge && (strength >= STRAY_BRIDGE || clues[0]?.kind === 'words')) {
    const [ofLower, ofHigher] = bridge.passages;
    return from < to ? [ofLower, ofHigher] : [ofHigher, ofLower];
  }
  const subject = clues.find(({ kind }) => kind !== 'words' && kind !== 'mention')?.subject ?? -1;
  const pick = (note: number): number =>
    all(note).find((passage) => placeOf(rowOf(floor.cues.ofPassage, passage), subject) >= 0) ??
    bestOf(floor, all(note), new Int32Array());
  return [pick(from), pick(to)];
}

/** The passage that holds most of `wanted`; where none holds much, the first that says something of its own. */
function bestOf(
  { clarity, emphasis, copies, cues, cueWeights }: Floor,
  passages: readonly number[],
  wanted: Int32Array,
): number {
  let best = { passage: -1, worth: 0 };
  for (const [at, passage] of passages.entries()) {
    let sum = 1 / (1 + at / OPENING_PASSAGES);
    forShared(rowOf(cues.ofPassage, passage), wanted, (cue) => (sum += cueWeights[cue] ?? 0));
    const worth =
      (sum * (clarity[passage] ?? 0) * (emphasis.focus[passage] ?? 0)) / (copies[passage] ?? 1) ** 2;
    if (worth > best.worth) best = { passage, worth };
  }
  return best.passage;
}

function wholePassage(floor: Floor, note: number, passage: number, other: number): MarkedExcerpt {
  const read = floor.read(note)[passage - (floor.firstPassages[note] ?? 0)];
  if (!read) return { passage: NO_PASSAGE, start: 0, end: 0, marks: [] };
  // What is no cue of the passage, such as the words of a template, is no evidence and gets no mark.
  const marks = cueMarks(floor, read).filter(
    ({ cue }) => placeOf(rowOf(floor.cues.ofPassage, passage), cue) >= 0,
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
