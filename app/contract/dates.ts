import { lightFormat } from 'date-fns/lightFormat';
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
