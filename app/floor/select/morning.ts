import { DAY_MS } from '../../contract/dates.ts';
import type { Lane, Quotes, Traits } from '../../contract/resonance.ts';
import { splitWords } from '../../text/words.ts';
import { MORNING } from '../weights.ts';
import { tasteScore, type Taste } from './taste.ts';

export interface WaitingPair {
  readonly id: number;
  readonly notes: readonly [number, number];
  readonly score: number;
  readonly traits: Traits;
}

interface MorningRequest<Card extends WaitingPair> {
  readonly waiting: readonly Card[];
  /** What is on this morning already. */
  readonly shown: readonly WaitingPair[];
  readonly size: number;
  /** How often each note appeared in the 29 mornings before. */
  readonly showings: ReadonlyMap<number, number>;
  /** What the cards of those mornings quoted. */
  readonly quoted: readonly Quotes[];
  /** Asked only of the few cards that come close to a place. */
  readonly quotesOf: (id: number) => Quotes;
  readonly taste: Taste;
  readonly nowMs: number;
}

/** A reunion joins a recently written note to one untouched for months. */
export function isReunion(traits: Pick<Traits, 'olderWrittenMs' | 'newerWrittenMs'>, nowMs: number): boolean {
  return (
    nowMs - traits.newerWrittenMs <= MORNING.recentDays * DAY_MS &&
    nowMs - traits.olderWrittenMs >= MORNING.oldDays * DAY_MS
  );
}

/** The pairs to add to a morning, in the order to show them. Fewer than there are places if the rest are weak. */
export function chooseMorning<Card extends WaitingPair>(request: MorningRequest<Card>): Card[] {
  const { shown, size, quoted, quotesOf, taste, nowMs } = request;
  const ranked = rankWaiting(request);
  const farPlaces = Math.round(size * taste.farShare);
  const places: Record<Lane, number> = { far: farPlaces, near: size - farPlaces };
  const morning = [...shown];
  const taken = new Set(shown.flatMap(({ notes }) => notes));
  const recent = recentCards([...quoted, ...shown.map(({ id }) => quotesOf(id))]);

  const count = (test: (traits: Traits) => boolean): number =>
    morning.filter(({ traits }) => test(traits)).length;
  const hasPlace = ({ lane }: Traits): boolean => count((other) => other.lane === lane) < places[lane];
  const lacksQuiet = (): boolean => count(({ hasQuietNote }) => hasQuietNote) < size * MORNING.quietShare;
  const take = (isWanted: (traits: Traits) => boolean, mayRepeat = false): void => {
    for (const card of ranked) {
      if (morning.length >= size) return;
      if (card.notes.some((note) => taken.has(note)) || !isWanted(card.traits)) continue;
      const quotes = quotesOf(card.id);
      // A near pair is a link to draw, whatever came before it. A far one has to show something new.
      if (card.traits.lane === 'far' && !mayRepeat && !recent.isNovel(quotes)) continue;
      morning.push(card);
      recent.add(quotes);
      for (const note of card.notes) taken.add(note);
    }
  };

  // In passes, each looser than the last: one reunion, the quiet share, each lane's places, and then any pair.
  take((traits) => isReunion(traits, nowMs) && hasPlace(traits) && count((t) => isReunion(t, nowMs)) === 0);
  take((traits) => traits.hasQuietNote && hasPlace(traits) && lacksQuiet());
  take((traits) => traits.hasQuietNote && lacksQuiet());
  take(hasPlace);
  take(hasPlace, true);
  take(() => true, true);

  const added = new Set(morning.slice(shown.length));
  return alternateLanes(ranked.filter((card) => added.has(card)));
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

/** A morning opens with its best far pair, since that is what no other tool shows. */
function alternateLanes<Card extends WaitingPair>(cards: readonly Card[]): Card[] {
  const far = cards.filter(({ traits }) => traits.lane === 'far');
  const near = cards.filter(({ traits }) => traits.lane === 'near');
  return cards.flatMap((_, turn) => [...far.slice(turn, turn + 1), ...near.slice(turn, turn + 1)]);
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

function markedWords(quotes: Quotes): Set<string> {
  const marked = quotes.flatMap(({ text, marks }) => marks.map(([start, end]) => text.slice(start, end)));
  return new Set(splitWords(marked.join(' ')).map(({ text }) => text));
}
