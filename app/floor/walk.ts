import type { Random } from '../contract/random.ts';
import { areLinked, type Floor } from './prepare.ts';
import { forItems, lowerBound, rowOf, rowSize } from './rows.ts';
import { outsideTargetsOf, WIDEST_FAN } from './text/cues.ts';
import { noteOfPassage } from './text/scan.ts';
import type { Ties } from './ties.ts';

/** How many of the notes that light up are judged, for each way of lighting them. */
const BY_LINKS = 8;
const BY_PASSAGES = 14;
const BY_NAMES = 4;
const BY_LIKENESS = 5;

/** A word or a link carries activation from one passage to others only where this few hold it. */
const WIDEST_PASSAGE_FAN = 60;
const LIT_PASSAGES = 3;
/** Fainter than this is a stray word, which makes no bridge. */
const FAINTEST_PASSAGE = 0.25;
/** A third hop starts only from the few notes that the second lit most, and is much fainter. */
const THIRD_HOP_NOTES = 5;
const THIRD_HOP_SHARE = 0.2;

/** Drawn by lot: nothing that the user asked, opened or judged has a say. Null where no note has anything in it. */
export function drawStart({ startOdds }: Floor, random: Random): number | null {
  const total = startOdds.at(-1) ?? 0;
  return total > 0 ? lowerBound(startOdds, (1 - random()) * total) : null;
}

/** The unlinked notes that light up most from `start`: through links, through passages, by name and by likeness. */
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
  spreadThroughPassages(floor, start);
  const byText = lit(BY_PASSAGES);
  spreadThroughNames(floor, start);
  const byName = lit(BY_NAMES);
  const byLikeness = floor.closest(start).slice(0, BY_LIKENESS);
  return [...new Set([...byLinks, ...byText, ...byName, ...byLikeness.map(({ item }) => item)])];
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

function spreadThroughTargets({ tally, cues, conductance, firstPassages }: Floor, start: number): void {
  for (const target of outsideTargetsOf(cues, start)) {
    const holders = rowOf(cues.holders, target).map((passage) => noteOfPassage(firstPassages, passage));
    for (const note of new Set(holders)) tally.add(note, conductance[target] ?? 0);
  }
}

/** Each passage lights the few that it shares most with. A note is as bright as its brightest, however long it is. */
function spreadThroughPassages(floor: Floor, start: number): void {
  const { tally, passageTally, cues, cueWeights, firstPassages, emphasis } = floor;
  const [first = 0, end = 0] = firstPassages.subarray(start, start + 2);
  const brightest = new Map<number, number>();
  const weigh = (other: number): number => (other >= first && other < end ? 0 : (emphasis.focus[other] ?? 0));
  for (let passage = first; passage < end; passage++) {
    forItems(cues.ofPassage, passage, (cue, place) => {
      const energy = (cueWeights[cue] ?? 0) * emphasis.at(passage, place);
      if (energy <= 0 || rowSize(cues.holders, cue) > WIDEST_PASSAGE_FAN) return;
      forItems(cues.holders, cue, (other) => passageTally.add(other, energy));
    });
    for (const { item, amount } of passageTally.takeBest(LIT_PASSAGES, weigh)) {
      if (amount < FAINTEST_PASSAGE) break;
      const note = noteOfPassage(firstPassages, item);
      brightest.set(note, Math.max(amount, brightest.get(note) ?? 0));
    }
  }
  for (const [note, amount] of brightest) tally.add(note, amount);
}

function spreadThroughNames({ tally, mentions }: Floor, start: number): void {
  for (const note of rowOf(mentions.named, start)) tally.add(note, 1 / rowSize(mentions.namers, note));
  const namers = rowOf(mentions.namers, start);
  if (namers.length <= WIDEST_FAN) for (const note of namers) tally.add(note, 1 / namers.length);
}
