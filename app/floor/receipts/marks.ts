import type { Floor } from '../prepare.ts';
import { forNames, isSpoken } from '../text/mentions.ts';
import { forPhrases, isContent, termIn, type ReadPassage } from '../text/tokens.ts';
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
    marks.push({ kind, cue, start, end, weight: Math.max(0, floor.cueWeights[cue] ?? 0) });
  };
  const wordAt = (at: number): number => firstTerm + termIn(tokens[at] ?? 0);
  const counts = (at: number): boolean =>
    isContent(tokens[at] ?? 0) && (floor.cueWeights[wordAt(at)] ?? 0) > 0;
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
