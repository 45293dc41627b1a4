import memoize from 'memoize';
import QuickLRU from 'quick-lru';
import { isEverydayWord } from '../../text/language.ts';
import { splitWords } from '../../text/words.ts';
import { EMPTY_WORDS, NEGATION, NUMBERED, SECONDS_IN, termOf } from './english.ts';

export interface Clause {
  readonly terms: ReadonlySet<string>;
  /** `limits` forbids only in part, as "never push" does before "without asking". */
  readonly stance: 'affirms' | 'denies' | 'limits';
}

export interface Quantity {
  /** A length of time is in seconds. */
  readonly value: string;
  /** The terms on either side, and its form if that is a time or a percentage. Sharing one makes two comparable. */
  readonly measures: readonly string[];
}

/** What a sentence says, as far as its words and their order show. */
export interface Claim {
  readonly terms: ReadonlySet<string>;
  readonly clauses: readonly Clause[];
  readonly quantities: readonly Quantity[];
  /** The terms that name something: those with a capital, and code. */
  readonly names: ReadonlySet<string>;
  /** The names that stand where a choice does, as in "sent through Mailgun". */
  readonly chosen: ReadonlySet<string>;
}

interface Token {
  /** In lower case. */
  readonly word: string;
  /** Null for a number, and for a word that says nothing. */
  readonly term: string | null;
  readonly shape: 'plain' | 'capital' | 'code' | 'number';
}

const BREAK =
  /[;()—–→]|:\s|\s-+\s|,\s(?=(?:not|never|no|and|as|it|they|which|then|just|always|use|do|don['’]t)\b)|\s(?:because|since|so|but|otherwise)\s|\sand\s(?=(?:not|never|do not|don['’]t)\b)/i;
/** What follows one of these has the opposite stance to what precedes it. */
const TURN = /\b(instead of|rather than|without|unless|until|except)\b/i;
const PREFERENCE = /\b(prefer(?:s|red)?\s(?:\S+\s){1,4}?)(?:over|to)\s/i;
/** In "Mocks: do not use", what stands before the colon belongs to the clause after it. */
const LABEL = /^(?!.{0,60}\b(?:not|never|no|avoid|don['’]t)\b.*:\s)((?:\S{1,60} ){0,2}\S{1,60}):\s/i;
const IN_PART = /\b(?:before|only|just|alone|other|blindly|if|when|more than)\b/i;
const CHOOSING = /^(?:uses?|using|with|through|via|on|in|to|by|is|are|every)$/;
/** An option, a number with its unit, an identifier or a path, or else a run of other letters. */
const PIECE =
  /(?<![\w-])--?[a-z][\w-]*|[#v]?\d+(?:[.:,/-]\d+)*(?:%|[a-z]{1,2}\b)?|\w+(?:[_./\\]\w+)+|[\p{L}\p{M}][\p{L}\p{M}\d'’]*/giu;
const NUMBER = /^v?(\d+(?:[.:,]\d+)*)(%|[a-z]*)$/;

const CACHED_PIECES = 50_000;
const cachedTokensIn = memoize(tokensIn, { cache: new QuickLRU({ maxSize: CACHED_PIECES }) });
const tokensOf = (text: string): Token[] =>
  (text.match(PIECE) ?? []).flatMap((piece) => cachedTokensIn(piece));

export function claimOf(sentence: string): Claim {
  const parts = sentence
    .replace(LABEL, '$1 ')
    .replace(PREFERENCE, '$1rather than ')
    .split(BREAK)
    .flatMap(stancesIn);
  const read = parts.map(({ text, stance }) => ({ stance, tokens: tokensOf(text) }));
  const tokens = read.flatMap((part) => part.tokens);
  const isName = ({ shape, word }: Token, at: number): boolean =>
    shape === 'code' || (shape === 'capital' && at > 0 && (word.length > 1 || !isEverydayWord(word, 'en')));
  const isChosen = (token: Token, at: number): boolean =>
    isName(token, at) && CHOOSING.test(tokens[at - (tokens[at - 1]?.word === 'the' ? 2 : 1)]?.word ?? '');
  return {
    terms: termsOf(tokens),
    clauses: read
      .map((part) => ({ stance: part.stance, terms: termsOf(part.tokens) }))
      .filter(({ terms }) => terms.size > 0),
    quantities: read.flatMap((part) => (part.stance === 'affirms' ? quantitiesIn(part.tokens) : [])),
    names: termsOf(tokens.filter(isName)),
    chosen: termsOf(tokens.filter(isChosen)),
  };
}

function termsOf(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.flatMap(({ term }) => term ?? []));
}

/** Elsewhere these words say something; here they only say no. */
const NEGATING_WORDS = /\b(?:no longer|leave(?= (?:\S+ ){0,4}out\b))\b|^\W*(?:stop|skip|omit)\b/gi;

function stancesIn(clause: string): { text: string; stance: Clause['stance'] }[] {
  const [head = '', turn, ...rest] = clause.split(TURN);
  const text = head.replace(NEGATING_WORDS, '');
  const isNegative = NEGATION.test(head);
  const isInPart = IN_PART.test(head) || (turn !== undefined && !turn.includes(' '));
  return [
    { text, stance: !isNegative ? 'affirms' : isInPart ? 'limits' : 'denies' },
    { text: rest.join(' '), stance: isNegative ? 'affirms' : /^un/i.test(turn ?? '') ? 'limits' : 'denies' },
  ];
}

function tokensIn(piece: string): Token[] {
  const word = piece.toLowerCase();
  if (NUMBER.test(word)) return [{ word, term: null, shape: 'number' }];
  if (/[\d_./\\-]/.test(word) && !EMPTY_WORDS.has(word)) return [{ word, term: word, shape: 'code' }];
  const shape = /\p{Lu}/u.test(piece) && !/^\p{Lu}{4,}$/u.test(piece) ? 'capital' : 'plain';
  return splitWords(piece).map(({ text }) => {
    const bare = text.replace(/['’](?:s|re|ve|ll|d|m)$/, '');
    const isEmpty = EMPTY_WORDS.has(bare) || (NEGATION.test(bare) && !/^(?:stop|skip|omit)$/.test(bare));
    return { word: bare, term: isEmpty || /^[a-z]$/.test(bare) ? null : termOf(bare), shape };
  });
}

function quantitiesIn(tokens: readonly Token[]): Quantity[] {
  return tokens.flatMap(({ word, shape }, at) => {
    const [, digits, suffix] = (shape === 'number' && NUMBER.exec(word)) || [];
    if (!digits || NUMBERED.test(tokens[at - 1]?.word ?? '') || /^20[1-3]\d$/.test(digits)) return [];
    const value = digits.replaceAll(',', '');
    const unit = suffix || tokens[at + 1]?.term;
    const seconds = SECONDS_IN.get(unit ?? '');
    if (seconds) return [{ value: String(Number(value) * seconds), measures: ['duration'] }];
    if (value.includes(':')) return [{ value, measures: ['time of day'] }];
    const label = tokens.slice(Math.max(0, at - 3), at).findLast(({ term }) => term)?.term;
    return [{ value, measures: [label, unit, tokens[at + 2]?.term].flatMap((term) => term ?? []) }];
  });
}
