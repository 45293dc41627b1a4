import type { Random } from '../contract/random.ts';
import { areLinked, type Floor } from './prepare.ts';
import { lowerBound, rowOf, rowSize } from './rows.ts';
import { outsideTargetsOf, WIDEST_FAN, wordingOf } from './text/cues.ts';
import type { Ties } from './ties.ts';

/** How many of the notes that light up are judged: by links, and again by wording and by name. */
const BY_LINKS = 8;
const BY_TEXT = 4;

/** Words and phrases carry activation only where they are rare. */
const WIDEST_WORD_FAN = 8;
/** A longer note than this is reached by more words, and takes in less from each. */
const SHORT_NOTE_WORDS = 30;
/** A third hop starts only from the few notes that the second lit most, and is much fainter. */
const THIRD_HOP_NOTES = 5;
const THIRD_HOP_SHARE = 0.2;

/** Drawn by lot: nothing that the user asked, opened or judged has a say. Null where no note has anything in it. */
export function drawStart({ startOdds }: Floor, random: Random): number | null {
  const total = startOdds.at(-1) ?? 0;
  return total > 0 ? lowerBound(startOdds, (1 - random()) * total) : null;
}

/** The unlinked notes that light up most from `start`: through links, through rare text, by name and by likeness. */
export function walkFrom(floor: Floor, ties: Ties, start: number): number[] {
  const lit = (count: number): number[] =>
    floor.tally
      .takeBest(count, (note) =>
        note === start || areLinked(floor, start, note) ? 0 : (floor.fitness[note] ?? 0),
      )
      .map(({ item }) => item);
  spreadThroughLinks(floor, ties, start);
  spreadThroughTargets(floor, start);
  const byLinks = lit(BY_LINKS);
  spreadThroughWording(floor, start);
  const byText = lit(BY_TEXT);
  spreadThroughNames(floor, start);
  const byName = lit(BY_TEXT);
  return [...new Set([...byLinks, ...byText, ...byName, ...floor.closest(start).map(({ item }) => item)])];
}

function spreadThroughLinks({ tally, conductance }: Floor, ties: Ties, start: number): void {
  const passOn = (through: number, energy: number): void => {
    const onward = ties(through);
    if (onward.length <= WIDEST_FAN)
      for (const note of onward) tally.add(note, energy * (conductance[through] ?? 0));
  };
  for (const through of ties(start)) passOn(through, 1);
  for (const { item, amount } of tally.takeBest(THIRD_HOP_NOTES, (note) => (note === start ? 0 : 1))) {
    passOn(item, THIRD_HOP_SHARE * amount);
  }
  for (const through of ties(start)) passOn(through, 1);
}

function spreadThroughTargets({ tally, cues, conductance }: Floor, start: number): void {
  for (const target of outsideTargetsOf(cues, start)) {
    for (const note of rowOf(cues.holders, target)) tally.add(note, conductance[target] ?? 0);
  }
}

function spreadThroughWording({ tally, cues, cueWeights, substance }: Floor, start: number): void {
  for (const cue of wordingOf(cues, start)) {
    if (rowSize(cues.holders, cue) > WIDEST_WORD_FAN) continue;
    for (const note of rowOf(cues.holders, cue)) {
      tally.add(note, (cueWeights[cue] ?? 0) / Math.sqrt(Math.max(SHORT_NOTE_WORDS, substance[note] ?? 0)));
    }
  }
}

function spreadThroughNames({ tally, mentions }: Floor, start: number): void {
  for (const note of rowOf(mentions.named, start)) tally.add(note, 1 / rowSize(mentions.namers, note));
  const namers = rowOf(mentions.namers, start);
  if (namers.length <= WIDEST_FAN) for (const note of namers) tally.add(note, 1 / namers.length);
}
