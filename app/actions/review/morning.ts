import { localDate } from '../../contract/dates.ts';
import type { Morning, ResonanceFragment } from '../../contract/fragment.ts';
import { chooseMorning } from '../../floor/select/morning.ts';
import { learnTaste } from '../../floor/select/taste.ts';
import { waitingQuestions } from '../../journal/answers/questions.ts';
import { countAnswersOn, deferredAnswerIds } from '../../journal/answers/showings.ts';
import { countExpectedAnswers } from '../../journal/answers/writing.ts';
import { readFragments, readResonances } from '../../journal/cards/fragments.ts';
import { waitingIdeaIds } from '../../journal/cards/ideas.ts';
import { candidatesById, waitingPairs, type StoredCandidate } from '../../journal/cards/waiting.ts';
import { folderStatuses, hasDreamt } from '../../journal/notes/folders.ts';
import {
  addShowings,
  cardsOn,
  extraPlacesOn,
  quotesOf,
  recentQuotes,
  recentShowings,
  returnedOn,
  startMorning,
  type Card,
} from '../../journal/review/mornings.ts';
import { repairsOn, showRepairs, waitingRepairs } from '../../journal/review/repairs.ts';
import { recentVerdicts } from '../../journal/review/verdicts.ts';
import { transact } from '../../journal/sql.ts';
import type { Context } from '../context.ts';
import { SECTIONS, TREATMENT, type Section } from './kinds.ts';

/** The most places of a morning that go to answers, and their share of one that is smaller than usual. */
export const MOST_ANSWERS = 2;
const ANSWER_SHARE = 2 / 5;
/** The same for repairs to an agent's memory. */
const MOST_REPAIRS = 2;
const REPAIR_SHARE = 2 / 5;
const IDEAS_PER_MORNING = 2;
const CULLED_LISTED = 20;

function isCulled({ settings }: Context, pair: StoredCandidate): boolean {
  return settings.modelMayCull && pair.culled && !pair.deferred;
}

/** The pairs that would fill a morning of `size` that holds `cards`. Those put off until then come first. */
function choosePairs(
  context: Context,
  date: string,
  cards: readonly Card[],
  size: number,
  isMore = false,
): number[] {
  const { journal, folders } = context;
  const shown = candidatesById(journal, idsOf(cards));
  const free = size - shown.length;
  if (free <= 0) return [];
  const waiting = waitingPairs(journal, folders, date).filter((pair) => !isCulled(context, pair));

  const returning: StoredCandidate[] = [];
  for (const pair of waiting.filter(({ deferred }) => deferred)) {
    const repeatsNote = [...shown, ...returning].some(({ notes }) =>
      notes.some((note) => pair.notes.includes(note)),
    );
    if (!repeatsNote && returning.length < free) returning.push(pair);
  }
  const chosen = chooseMorning({
    waiting: waiting.filter(({ deferred }) => !deferred),
    shown: [...shown, ...returning],
    size,
    isMore,
    showings: new Map(recentShowings(journal, date).map(({ id, times }) => [id, times])),
    quoted: recentQuotes(journal, date),
    quotesOf: (id) => quotesOf(journal, id),
    taste: learnTaste(recentVerdicts(journal)),
  });
  return idsOf([...returning, ...chosen]);
}

function idsOf(items: readonly { readonly id: number }[]): number[] {
  return items.map(({ id }) => id);
}

function inSection(cards: readonly Card[], section: Section): Card[] {
  return cards.filter(({ kind }) => TREATMENT[kind].section === section);
}

/** For cards: repairs have taken theirs. */
function placesOn({ journal, folders, settings }: Context, date: string): number {
  return (
    settings.morningSize + (extraPlacesOn(journal, date) ?? 0) - repairsOn(journal, folders, date).length
  );
}

/** A model's ideas take none. */
function freePlaces(context: Context, date: string, cards: readonly Card[]): number {
  return placesOn(context, date) - (cards.length - inSection(cards, 'ideas').length);
}

/** The repairs that viewing the morning now would add to it, where `reserved` places are left free. */
function addedRepairs(context: Context, date: string, cards: readonly Card[], reserved = 0): string[] {
  const { journal, folders, settings } = context;
  const free = freePlaces(context, date, cards) - reserved;
  const most = Math.min(MOST_REPAIRS, Math.ceil(settings.morningSize * REPAIR_SHARE));
  const places = Math.max(0, Math.min(free, most - repairsOn(journal, folders, date).length));
  return waitingRepairs(journal, folders, date).slice(0, places);
}

function unansweredRepairs({ journal, folders }: Context, date: string): string[] {
  return repairsOn(journal, folders, date).flatMap(({ itemId, isOpen, isLater }) =>
    isOpen && !isLater ? itemId : [],
  );
}

/** Whether today's morning has repairs, or might be given one. */
export function hasRepairs({ journal, folders, now }: Context): boolean {
  const date = localDate(now());
  return repairsOn(journal, folders, date).length + waitingRepairs(journal, folders, date).length > 0;
}

/** How many more answers the morning has room for. */
export function freeAnswerPlaces(context: Context, date: string): number {
  const { journal, folders, settings } = context;
  const free = freePlaces(context, date, cardsOn(journal, folders, date));
  const most = Math.min(MOST_ANSWERS, Math.ceil(settings.morningSize * ANSWER_SHARE));
  return Math.max(0, Math.min(free, most - countAnswersOn(journal, folders, date)));
}

/** How many answers a morning that is not yet open would start with, as far as the last dream could tell. */
function expectedAnswers(context: Context, date: string): number {
  const { journal, folders } = context;
  if (folders.length === 0 || extraPlacesOn(journal, date) !== null) return 0;
  const waiting = waitingQuestions(journal).length + deferredAnswerIds(journal, folders, date).length;
  return Math.min(freeAnswerPlaces(context, date), waiting + countExpectedAnswers(journal, folders));
}

/** What viewing the morning now would add to it beside its answers, for which `reserved` places are left free. */
function additions(context: Context, date: string, cards: readonly Card[], reserved = 0): number[] {
  const pairPlaces = placesOn(context, date) - reserved - inSection(cards, 'questions').length;
  const ideaPlaces = Math.max(0, IDEAS_PER_MORNING - inSection(cards, 'ideas').length);
  return [
    ...choosePairs(context, date, cards, pairPlaces, Boolean(extraPlacesOn(context.journal, date))),
    ...waitingIdeaIds(context.journal, context.folders, date).slice(0, ideaPlaces),
  ];
}

/** Starts a morning, or gives it more places, and shows its repairs. Says whether a place is left for a pair. */
export function beginMorning(context: Context, date: string, more: boolean): boolean {
  const { journal, folders, settings } = context;
  return transact(journal, () => {
    startMorning(journal, date, more ? settings.morningSize : 0);
    const cards = cardsOn(journal, folders, date);
    showRepairs(journal, date, addedRepairs(context, date, cards));
    return freePlaces(context, date, cards) > 0;
  });
}

/**
 * Fills a morning's free places. Shown cards stay put. If any of the cards that it would add `isStale`, it adds none
 * and gives those.
 */
export function fillMorning(context: Context, date: string, isStale: (id: number) => boolean): number[] {
  const { journal, folders } = context;
  return transact(journal, () => {
    const ids = additions(context, date, cardsOn(journal, folders, date));
    const stale = ids.filter(isStale);
    if (stale.length === 0) addShowings(journal, date, ids);
    return stale;
  });
}

/** How many cards await the user today. Assembles nothing. */
export function countUnread(context: Context): number {
  const date = localDate(context.now());
  const cards = cardsOn(context.journal, context.folders, date);
  const answers = expectedAnswers(context, date);
  const reserved = answers + addedRepairs(context, date, cards, answers).length;
  const unanswered = cards.filter(({ judged, later }) => !judged && !later);
  return (
    unanswered.length +
    unansweredRepairs(context, date).length +
    reserved +
    additions(context, date, cards, reserved).length
  );
}

/** The pairs that a new morning would show. Assembles nothing. */
export function nextMorning(context: Context): ResonanceFragment[] {
  const ids = choosePairs(context, localDate(context.now()), [], context.settings.morningSize);
  return readResonances(context.journal, ids);
}

export function canFillMorning(context: Context): boolean {
  return nextMorning(context).length >= context.settings.morningSize;
}

function whyQuiet({ journal, folders, now }: Context, date: string): Morning['quiet'] {
  if (folders.length === 0) return 'no-folder';
  if (date !== localDate(now()) || extraPlacesOn(journal, date) === null) return 'not-opened';
  if (folderStatuses(journal, folders).every(({ problem }) => problem !== null)) return 'unavailable';
  return hasDreamt(journal, folders) ? 'exhausted' : 'not-dreamt';
}

/** A morning as it stands. Assembles nothing. */
export function readMorning(context: Context, date: string): Morning {
  const { journal, folders } = context;
  const cards = cardsOn(journal, folders, date);
  const isToday = date === localDate(context.now());
  const pairCount = inSection(cards, 'pairs').length;
  const culled =
    isToday && context.settings.modelMayCull
      ? waitingPairs(journal, folders, date).filter((pair) => isCulled(context, pair))
      : [];
  return {
    date,
    fragments: readFragments(journal, idsOf(SECTIONS.flatMap((section) => inSection(cards, section)))),
    repairIds: unansweredRepairs(context, date),
    laterIds: idsOf(cards.filter(({ later }) => later)),
    returned: returnedOn(journal, date),
    needsOpening:
      isToday &&
      (extraPlacesOn(journal, date) === null ||
        additions(context, date, cards).length + addedRepairs(context, date, cards).length > 0),
    hasMore:
      isToday && choosePairs(context, date, cards, pairCount + context.settings.morningSize, true).length > 0,
    culled: readResonances(journal, idsOf(culled.slice(0, CULLED_LISTED))),
    quiet: cards.length > 0 ? null : whyQuiet(context, date),
  };
}
