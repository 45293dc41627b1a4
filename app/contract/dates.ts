import { addDays } from 'date-fns/addDays';
import { lightFormat } from 'date-fns/lightFormat';
import { parseISO } from 'date-fns/parseISO';
import { setHours } from 'date-fns/setHours';
import { z } from 'zod';

/** A day on the user's own calendar, as `YYYY-MM-DD`. */
export const localDateSchema = z.iso.date();

export function localDate(timeMs: number): string {
  return lightFormat(timeMs, 'yyyy-MM-dd');
}

export function localTime(timeMs: number): string {
  return lightFormat(timeMs, 'HH:mm');
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Writing until six in the morning still belongs to the day before. */
const WINDOW_END_HOUR = 6;
const NIGHT_START_HOUR = 2;
/** A day longer ago than this is no longer dreamt, and its anchors are let go. */
export const DAYS_REMEMBERED = 30;

export function shiftDay(day: string, days: number): string {
  return localDate(addDays(parseISO(day), days).getTime());
}

/** From 00:00 up to, but not including, 06:00 of the next day, by the user's clock. */
export function windowOf(day: string): { readonly fromMs: number; readonly untilMs: number } {
  return {
    fromMs: parseISO(day).getTime(),
    untilMs: setHours(parseISO(shiftDay(day, 1)), WINDOW_END_HOUR).getTime(),
  };
}

/** The date of the last 02:00. */
export function nightDate(nowMs: number): string {
  return shiftDay(localDate(nowMs), new Date(nowMs).getHours() < NIGHT_START_HOUR ? -1 : 0);
}

/** The latest day that may be dreamt. Only `today` takes a day that is not over. */
export function lastDreamableDay(nowMs: number, trigger: 'idle' | 'asked', today: boolean): string {
  if (trigger === 'idle') return shiftDay(nightDate(nowMs), -1);
  return shiftDay(localDate(nowMs), today ? 0 : -1);
}
