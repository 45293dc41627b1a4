import { format } from 'date-fns/format';
import { isThisYear } from 'date-fns/isThisYear';
import { isToday } from 'date-fns/isToday';
import { isYesterday } from 'date-fns/isYesterday';
import { parseISO } from 'date-fns/parseISO';
import { localTime } from '../../app/contract/dates.ts';

/** "1 note", "2,047 notes". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;
}

const SMALL_NUMBERS = 'no one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** A sentence as a book would set it, with its small numbers as words: "One promoted, two dismissed." */
export function spelledOut(sentence: string): string {
  return sentence
    .replace(/\d+(?:,\d+)*/g, (digits) => SMALL_NUMBERS[Number(digits)] ?? digits)
    .replace(/^./, (first) => first.toUpperCase());
}

/** "Thursday 31 December" for a local date, with the year unless it is this one. */
export function longDate(date: string): string {
  const day = parseISO(date);
  return format(day, isThisYear(day) ? 'EEEE d MMMM' : 'EEEE d MMMM yyyy');
}

/** "today at 14:32", "3 March at 09:10". */
export function moment(timeMs: number): string {
  return `${dayOf(timeMs)} at ${localTime(timeMs)}`;
}

/** "today", "yesterday", "3 March", "3 March 2024". */
export function dayOf(timeMs: number): string {
  if (isToday(timeMs)) return 'today';
  if (isYesterday(timeMs)) return 'yesterday';
  return format(timeMs, isThisYear(timeMs) ? 'd MMMM' : 'd MMMM yyyy');
}

/** "yesterday", "on 3 March", for a local date. */
export function onDay(date: string): string {
  return dayOf(parseISO(date).getTime()).replace(/^\d/, 'on $&');
}

/** The last part of a path from any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** The first code point of the East Asian blocks, whose letters are twice as wide as Latin ones. */
const FIRST_WIDE = 0x2e80;

/** Roughly how much room a text takes, in Latin letters, without the cost of laying it out. */
export function widthInLetters(text: string): number {
  return Array.from(text).reduce((width, letter) => width + (letter.charCodeAt(0) >= FIRST_WIDE ? 2 : 1), 0);
}
