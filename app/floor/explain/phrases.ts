import type { Floor } from '../index/floor.ts';
import { kindOfTarget } from '../index/targets.ts';
import type { Mark, MarkedExcerpt } from './excerpts.ts';

/** Shared words that stand together in one quote. */
interface Stretch {
  readonly text: string;
  readonly features: readonly number[];
  readonly weight: number;
  /** The other quote spells it the same way. */
  readonly isAlike: boolean;
}

/** What two quotes both say, the heaviest first. A word comes once, and not where a link has said it. */
export function sharedPhrases(floor: Floor, a: MarkedExcerpt, b: MarkedExcerpt): string[] {
  const said = new Set([a, b].flatMap((excerpt) => wordsInPointers(floor, excerpt)));
  const stretches = [...stretchesOf(a, b), ...stretchesOf(b, a)].sort(
    (one, other) => Number(other.isAlike) - Number(one.isAlike) || other.weight - one.weight,
  );
  const phrases: Stretch[] = [];
  for (const stretch of stretches) {
    if (stretch.features.every((feature) => said.has(feature))) continue;
    phrases.push(stretch);
    for (const feature of stretch.features) said.add(feature);
  }
  const isPartOf = (whole: Stretch, part: Stretch): boolean =>
    whole !== part && part.features.every((feature) => whole.features.includes(feature));
  return phrases
    .filter((part) => !phrases.some((whole) => isPartOf(whole, part)))
    .sort((one, other) => other.weight - one.weight)
    .map(({ text }) => text);
}

/** The words that make up a marked link. A source may be a whole sentence, so its words are left out. */
function wordsInPointers({ targets }: Floor, { marks }: MarkedExcerpt): number[] {
  const pointers = marks.filter(
    ({ kind, feature }) => kind === 'target' && kindOfTarget(targets, feature) !== 'source',
  );
  return marks
    .filter((mark) => pointers.some(({ start, end }) => mark.start >= start && mark.end <= end))
    .map(({ feature }) => feature);
}

function stretchesOf({ passage, marks }: MarkedExcerpt, other: MarkedExcerpt): Stretch[] {
  const runs: { start: number; end: number; marks: Mark[] }[] = [];
  for (const mark of marks.filter(({ kind }) => kind === 'words').sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && mark.start < last.end) {
      last.end = Math.max(last.end, mark.end);
      last.marks.push(mark);
    } else runs.push({ start: mark.start, end: mark.end, marks: [mark] });
  }
  const otherText = other.passage.text.slice(other.start, other.end).toLowerCase();
  return runs.map((run) => {
    const text = passage.text.slice(run.start, run.end);
    return {
      text,
      features: run.marks.map(({ feature }) => feature),
      weight: run.marks.reduce((sum, { weight }) => sum + weight, 0),
      isAlike: otherText.includes(text.toLowerCase()),
    };
  });
}
