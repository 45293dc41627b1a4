import { highest } from '../../contract/random.ts';
import { spanAround, type Excerpt, type Span } from '../explain/quote.ts';
import { isEveryday } from '../index/corpus.ts';
import { notesWithTerm } from '../index/features.ts';
import type { Floor } from '../index/floor.ts';
import { ramp } from '../index/scales.ts';
import { isContent, isOwnWord, termIn, type TokenizedPassage } from '../index/tokens.ts';
import { contentTerms, type AskedSentence } from './query.ts';
import { MATCH, MEANING } from './weights.ts';

/** Where a note meets a query. */
export interface Match {
  /** The part of the query that is answered. */
  readonly asked: Excerpt;
  readonly found: Excerpt;
  /** From 0 to about 1: how much the two say alike. It is comparable between queries and folders. */
  readonly strength: number;
  /** The words that both have, as `found` spells them, the heaviest first. */
  readonly words: readonly string[];
  /** The sentence model finds them alike, and that counts for more than their words do. */
  readonly isByMeaning: boolean;
}

/** The two sentences, one of each passage, that the model finds closest. */
export interface Closest {
  readonly asked: AskedSentence;
  readonly found: Span;
  readonly cosine: number;
}

/** Only the words that both quotes show count, since those are all that the reader can judge by. */
export function compare(
  floor: Floor,
  asked: TokenizedPassage,
  found: TokenizedPassage,
  closest?: Closest,
): Match {
  const inPassages = new Set(contentTerms(asked)).intersection(new Set(contentTerms(found)));
  const byMeaning = MEANING.strength * Math.max(0, (closest?.cosine ?? 0) - MEANING.alike);
  const alike = byMeaning > 0 ? closest : undefined;
  const one = quoteFrom(floor, asked, inPassages, alike?.asked);
  const other = quoteFrom(floor, found, inPassages, alike?.found);
  const shared = one.terms.intersection(other.terms);
  // What both only link to is in that note's backlinks already.
  const unlinked = new Set([...asked.tokens, ...found.tokens].filter(isOwnWord).map(termIn));
  const telling = highest(shared.intersection(unlinked), Infinity, (term) => weigh(floor, term));

  const inCommon = telling.reduce(
    (sum, term, at) => sum + weigh(floor, term) * (at === 0 ? MATCH.heaviestWord : 1),
    0,
  );
  const length = ({ terms }: Quoted): number => (terms.size + MATCH.paddingWords) ** MATCH.lengthPower;
  const sameSense = closest ? ramp(closest.cosine, MEANING.unrelated, MEANING.alike) : 1;
  const byWords = (sameSense * inCommon) / (length(one) * length(other));
  const marked = ({ excerpt, words }: Quoted): Excerpt => ({
    ...excerpt,
    marks: words.filter(({ term }) => shared.has(term)),
  });
  return {
    asked: marked(one),
    found: marked(other),
    strength: byWords + byMeaning,
    words: telling.flatMap((term) => {
      const word = other.words.find((each) => each.term === term);
      return word ? found.passage.text.slice(word.start, word.end) : [];
    }),
    isByMeaning: byMeaning > byWords,
  };
}

/** From 0 to 1: what sharing a word says. The floor has no weight for one that only one note holds. */
function weigh(floor: Floor, term: number): number {
  const { features, featureWeights } = floor;
  const isInOneNote = notesWithTerm(features, term) < 2;
  const weight = isInOneNote ? MATCH.loneWord : (featureWeights[features.firstTerm + term] ?? 0);
  return weight * (isEveryday(floor, term) ? MATCH.everyday : 1);
}

/** As much of a passage as fits on a card, with the content words in that part. */
interface Quoted {
  readonly excerpt: Omit<Excerpt, 'marks'>;
  readonly words: readonly (Span & { readonly term: number })[];
  readonly terms: ReadonlySet<number>;
}

/** Quotes round `sentence` if one is given, and otherwise round the `wanted` terms. */
function quoteFrom(
  floor: Floor,
  read: TokenizedPassage,
  wanted: ReadonlySet<number>,
  sentence?: Span,
): Quoted {
  const content = read.words.flatMap(({ start, end }, at) => {
    const token = read.tokens[at] ?? 0;
    return isContent(token) ? { start, end, term: termIn(token), weight: weigh(floor, termIn(token)) } : [];
  });
  const isCore = ({ start, end, term }: Quoted['words'][number]): boolean =>
    sentence ? start >= sentence.start && end <= sentence.end : wanted.has(term);
  const span = spanAround(read.passage.text, content.filter(isCore), 'card');
  const words = content.filter(({ start, end }) => start >= span.start && end <= span.end);
  return {
    excerpt: { passage: read.passage, ...span },
    words,
    terms: new Set(words.map(({ term }) => term)),
  };
}
