import { DAY_MS } from '../contract/dates.ts';
import type { Lane, Quotes, Traits } from '../contract/resonance.ts';
import { toldBy } from './news.ts';
import { appeal, type Taste } from './taste.ts';

/** How often a note may appear in 30 mornings. */
export const MOST_SHOWINGS = 6;
/** What each recent showing of one of its notes leaves of a pair's appeal, so that no subject takes a week. */
const FATIGUE = 0.97;

const QUIET_SHARE = 1 / 3;
const FORTNIGHT_MS = 14 * DAY_MS;
const MONTHS_MS = 60 * DAY_MS;

export interface Candidate {
  readonly id: number;
  readonly notes: readonly [number, number];
  readonly score: number;
  readonly traits: Traits;
}

export interface MorningRequest<Card extends Candidate> {
  readonly waiting: readonly Card[];
  /** What is on this morning already. */
  readonly shown: readonly Candidate[];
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

/** Whether a pair joins this fortnight's writing to a note untouched for months. */
export function isReunion(traits: Pick<Traits, 'olderWrittenMs' | 'newerWrittenMs'>, nowMs: number): boolean {
  return nowMs - traits.newerWrittenMs <= FORTNIGHT_MS && nowMs - traits.olderWrittenMs >= MONTHS_MS;
}

/** The pairs to add to a morning, in the order to show them. Fewer than there are places if the rest are weak. */
export function chooseMorning<Card extends Candidate>(request: MorningRequest<Card>): Card[] {
  const { shown, size, quoted, quotesOf, taste, nowMs } = request;
  const ranked = rank(request);
  const farPlaces = Math.round(size * taste.farShare);
  const places: Record<Lane, number> = { far: farPlaces, near: size - farPlaces };
  const morning = [...shown];
  const taken = new Set(shown.flatMap(({ notes }) => notes));
  const told = toldBy([...quoted, ...shown.map(({ id }) => quotesOf(id))]);

  const count = (test: (traits: Traits) => boolean): number =>
    morning.filter(({ traits }) => test(traits)).length;
  const hasPlace = ({ lane }: Traits): boolean => count((other) => other.lane === lane) < places[lane];
  const lacksQuiet = (): boolean => count(({ hasQuietNote }) => hasQuietNote) < size * QUIET_SHARE;
  const take = (isWanted: (traits: Traits) => boolean, mayRepeat = false): void => {
    for (const card of ranked) {
      if (morning.length >= size) return;
      if (card.notes.some((note) => taken.has(note)) || !isWanted(card.traits)) continue;
      const quotes = quotesOf(card.id);
      // A near pair is a link to draw, whatever came before it. A far one has to be news.
      if (card.traits.lane === 'far' && !mayRepeat && !told.isNews(quotes)) continue;
      morning.push(card);
      told.add(quotes);
      for (const note of card.notes) taken.add(note);
    }
  };

  take((traits) => isReunion(traits, nowMs) && hasPlace(traits) && count((t) => isReunion(t, nowMs)) === 0);
  take((traits) => traits.hasQuietNote && hasPlace(traits) && lacksQuiet());
  take((traits) => traits.hasQuietNote && lacksQuiet());
  take(hasPlace);
  take(hasPlace, true);
  take(() => true, true);

  const added = new Set(morning.slice(shown.length));
  return alternateLanes(ranked.filter((card) => added.has(card)));
}

/** The pairs that are good enough and whose notes are not worn out, best first. */
function rank<Card extends Candidate>({ waiting, showings, taste }: MorningRequest<Card>): Card[] {
  return waiting
    .map((card) => {
      const seen = card.notes.map((note) => showings.get(note) ?? 0);
      const freshness = seen.reduce(
        (left, times) => (times < MOST_SHOWINGS ? left * FATIGUE ** times : 0),
        1,
      );
      return { card, worth: appeal(taste, card.score, card.traits) * freshness };
    })
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth || a.card.id - b.card.id)
    .map(({ card }) => card);
}

/** A morning opens with its best far pair, since that is what no other tool shows. */
function alternateLanes<Card extends Candidate>(cards: readonly Card[]): Card[] {
  const far = cards.filter(({ traits }) => traits.lane === 'far');
  const near = cards.filter(({ traits }) => traits.lane === 'near');
  return cards.flatMap((_, turn) => [...far.slice(turn, turn + 1), ...near.slice(turn, turn + 1)]);
}
