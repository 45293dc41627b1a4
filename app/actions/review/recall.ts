import { parseISO } from 'date-fns/parseISO';
import { startOfISOWeek } from 'date-fns/startOfISOWeek';
import { DAY_MS, localDate } from '../../contract/dates.ts';
import type { Input, Output } from '../../contract/ipc.ts';
import { readFragments } from '../../journal/cards/fragments.ts';
import { listMornings } from '../../journal/review/mornings.ts';
import { remarksBefore } from '../../journal/review/verdicts.ts';
import type { Context } from '../context.ts';

/** A thought is recalled once it is old enough to have been forgotten. */
const MIN_AGE_MS = 7 * DAY_MS;

const weekOf = (date: string): number => startOfISOWeek(parseISO(date)).getTime();

/**
 * An earlier thought for the first morning of a week that has one old enough. The weeks take the thoughts in turn,
 * oldest first, so nothing needs to be stored.
 */
export function recall({ journal, folders }: Context, { date }: Input<'recall'>): Output<'recall'> {
  const remarks = remarksBefore(journal, folders, parseISO(date).getTime() + DAY_MS - MIN_AGE_MS);
  if (!remarks[0]) return null;
  const since = localDate(remarks[0].judgedMs + MIN_AGE_MS);
  const earlier = listMornings(journal, folders).filter((day) => since <= day.date && day.date < date);
  const weeks = new Set(earlier.map((day) => weekOf(day.date)));
  const due = weeks.has(weekOf(date)) ? undefined : remarks[weeks.size % remarks.length];
  const [fragment] = readFragments(journal, due ? [due.id] : []);
  return due && fragment ? { fragment, writtenMs: due.judgedMs } : null;
}
