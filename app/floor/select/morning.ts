import type { Quotes, Traits } from '../../contract/resonance.ts';
import { splitWords } from '../../text/words.ts';
import { MEANING, MORNING } from '../weights.ts';
import { tasteScore, type Taste } from './taste.ts';

export interface WaitingPair {
  readonly id: number;
  readonly notes: readonly [number, number];
  readonly score: number;
  readonly traits: Traits;
  /** Its notes lie in two folders. They can share no link, so it would seldom win a place by its score. */
  readonly isAcross?: boolean;
}

interface MorningRequest<Card extends WaitingPair> {
  readonly waiting: readonly Card[];
  /** What is on this morning already. */
  readonly shown: readonly WaitingPair[];
  readonly size: number;
  /** The user has asked for more, and so gets any pair that is good enough for a first place. */
  readonly isMore: boolean;
  /** How often each note appeared in the 29 mornings before. */
  readonly showings: ReadonlyMap<number, number>;
  /** What the cards of those mornings quoted. */
  readonly quoted: readonly Quotes[];
  /** Asked only of the few cards that come close to a place. */
  readonly quotesOf: (id: number) => Quotes;
  readonly taste: Taste;
}

/** The pairs to add to a morning, best first. Fewer than there are places if the rest are weak. */
export function chooseMorning<Card extends WaitingPair>(request: MorningRequest<Card>): Card[] {
  const { shown, size, isMore, quoted, quotesOf, taste } = request;
  const ranked = rankWaiting(request);
  const morning = [...shown];
  const taken = new Set(shown.flatMap(({ notes }) => notes));
  const recent = recentCards([...quoted, ...shown.map(({ id }) => quotesOf(id))]);

  const isFar = ({ traits }: WaitingPair): boolean => traits.lane === 'far';
  const lacksFar = (): boolean => morning.filter(isFar).length < Math.round(size * taste.farShare);
  const isNovel = ({ id }: Card): boolean => recent.isNovel(quotesOf(id));
  const earnsPlace = ({ score, traits }: Card): boolean =>
    isMore ||
    score >= taste.thresholds[traits.lane] + Math.min(MORNING.maxRise, morning.length * MORNING.risePerPlace);
  const take = (isWanted: (card: Card) => boolean): void => {
    for (const card of ranked) {
      if (morning.length >= size) return;
      if (card.notes.some((note) => taken.has(note)) || !earnsPlace(card) || !isWanted(card)) continue;
      morning.push(card);
      recent.add(quotesOf(card.id));
      for (const note of card.notes) taken.add(note);
    }
  };
  take((card) => card.isAcross === true && !morning.some(({ isAcross }) => isAcross) && isNovel(card));
  take((card) => isFar(card) && lacksFar() && isNovel(card));
  take(isNovel);
  take(() => true);

  const added = new Set(morning.slice(shown.length));
  return ranked.filter((card) => added.has(card));
}

/** The pairs that are good enough and whose notes have not been shown too often, best first. */
function rankWaiting<Card extends WaitingPair>({ waiting, showings, taste }: MorningRequest<Card>): Card[] {
  return waiting
    .map((card) => {
      const seen = card.notes.map((note) => showings.get(note) ?? 0);
      const freshness = seen.reduce(
        (left, times) => (times < MORNING.maxShowings ? left * MORNING.perShowing ** times : 0),
        1,
      );
      return { card, worth: tasteScore(taste, card.score, card.traits) * freshness };
    })
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth || a.card.id - b.card.id)
    .map(({ card }) => card);
}

/** The passages and marked words of recent cards. */
interface RecentCards {
  readonly add: (quotes: Quotes) => void;
  /** Whether neither of a card's passages was shown, nor most of its marked words. */
  readonly isNovel: (quotes: Quotes) => boolean;
}

function recentCards(cards: readonly Quotes[]): RecentCards {
  const passages = new Set<string>();
  const words = new Set<string>();
  function add(quotes: Quotes): void {
    for (const { text } of quotes) passages.add(text);
    for (const word of markedWords(quotes)) words.add(word);
  }
  cards.forEach(add);
  return {
    add,
    isNovel(quotes) {
      const marked = markedWords(quotes);
      const isSameSubject = marked.intersection(words).size > MORNING.sameSubjectShare * marked.size;
      return !isSameSubject && quotes.every(({ text }) => !passages.has(text));
    },
  };
}

/** An echo's marks are whole sentences, whose small words would make every later card a repeat. */
function markedWords(quotes: Quotes): Set<string> {
  const marked = quotes.flatMap(({ text, marks }) => marks.map(([start, end]) => text.slice(start, end)));
  const phrases = marked.map(splitWords).filter((words) => words.length < MEANING.minWords);
  return new Set(phrases.flat().map(({ text }) => text));
}
