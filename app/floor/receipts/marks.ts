import type { Floor } from '../prepare.ts';
import { forNames, isSpoken } from '../text/mentions.ts';
import { forPhrases, isOwnWord, termIn, type ReadPassage } from '../text/tokens.ts';
import type { Span } from './quote.ts';

/** More than any word weighs, so that a quote never leaves out the name. */
const NAME_WEIGHT = 10;

/** Where a cue, or the other note's name, stands in a passage. */
export interface Mark extends Span {
  readonly kind: 'target' | 'words' | 'name';
  readonly cue: number;
  readonly weight: number;
}

export function cueMarks(floor: Floor, { passage, words, tokens }: ReadPassage): Mark[] {
  const { firstTerm, firstPhrase, phrases } = floor.cues;
  const marks: Mark[] = [];
  const add = (kind: Mark['kind'], cue: number, start = 0, end = 0): void => {
    marks.push({ kind, cue, start, end, weight: floor.cueWeights[cue] ?? 0 });
  };
  for (const reference of passage.references) {
    add('target', floor.targets.idOf(reference), reference.start, reference.end);
  }
  for (const [at, token] of tokens.entries()) {
    if (isOwnWord(token)) add('words', firstTerm + termIn(token), words[at]?.start, words[at]?.end);
  }
  forPhrases(tokens, (key, first, last) => {
    const phrase = phrases.numberOf(key);
    if (phrase >= 0) add('words', firstPhrase + phrase, words[first]?.start, words[last]?.end);
  });
  return marks;
}

export function nameMarks({ mentions }: Floor, { words, tokens }: ReadPassage, note: number): Mark[] {
  const marks: Mark[] = [];
  forNames(mentions.names, tokens, (named, first, last) => {
    if (named !== note || !isSpoken(tokens, first, last)) return;
    marks.push({
      kind: 'name',
      cue: note,
      start: words[first]?.start ?? 0,
      end: words[last]?.end ?? 0,
      weight: NAME_WEIGHT,
    });
  });
  return marks;
}

/** The shared words of a passage, run together into phrases where they overlap; the most telling first. */
export function stretchesOf(text: string, marks: readonly Mark[]): string[] {
  const stretches: { start: number; end: number; weight: number }[] = [];
  for (const { start, end, weight } of marks
    .filter(({ kind }) => kind === 'words')
    .sort((a, b) => a.start - b.start)) {
    const last = stretches.at(-1);
    if (last && start < last.end)
      Object.assign(last, { end: Math.max(last.end, end), weight: last.weight + weight });
    else stretches.push({ start, end, weight });
  }
  return stretches.sort((a, b) => b.weight - a.weight).map(({ start, end }) => text.slice(start, end));
}
