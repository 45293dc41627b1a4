import { addMonths } from 'date-fns/addMonths';
import { clamp } from 'date-fns/clamp';
import { eachDayOfInterval } from 'date-fns/eachDayOfInterval';
import { endOfMonth } from 'date-fns/endOfMonth';
import { format } from 'date-fns/format';
import { getISODay } from 'date-fns/getISODay';
import { parseISO } from 'date-fns/parseISO';
import { startOfMonth } from 'date-fns/startOfMonth';
import { useState, type ReactElement } from 'react';
import { localDate } from '../../app/contract/dates.ts';
import type { Output } from '../../app/contract/ipc.ts';
import { Button } from '../kit/button.tsx';
import { Star } from '../kit/star.tsx';
import { count, longDate } from '../kit/wording.ts';

const WEEKDAYS = ['Mo', 'Tu', 'We', 'Th', 'Fr', 'Sa', 'Su'];

interface MonthProps {
  /** The days that have a morning, oldest first. */
  readonly days: Output<'calendar'>;
  readonly picked: string;
  readonly onPick: (date: string) => void;
}

export function Month({ days, picked, onPick }: MonthProps): ReactElement {
  const monthOf = (date = picked): Date => startOfMonth(parseISO(date));
  const [month, setMonth] = useState(monthOf);
  const span = { start: monthOf(days[0]?.date), end: monthOf(days.at(-1)?.date) };
  const byDate = new Map(days.map((day) => [day.date, day]));

  const stepper = (name: string, sign: string, months: number): ReactElement => {
    const target = clamp(addMonths(month, months), span);
    return (
      <Button look="quiet" aria-label={name} disabled={+target === +month} onClick={() => setMonth(target)}>
        {sign}
      </Button>
    );
  };

  return (
    <div className="month">
      <header>
        {stepper('Previous year', '«', -12)}
        {stepper('Previous month', '‹', -1)}
        <h2 aria-live="polite">{format(month, 'MMMM yyyy')}</h2>
        {stepper('Next month', '›', 1)}
        {stepper('Next year', '»', 12)}
      </header>
      <div className="days">
        {WEEKDAYS.map((name) => (
          <span key={name} className="weekday" aria-hidden>
            {name}
          </span>
        ))}
        {eachDayOfInterval({ start: month, end: endOfMonth(month) }).map((day) => {
          const date = localDate(+day);
          const morning = byDate.get(date);
          return (
            <button
              key={date}
              type="button"
              style={{ gridColumn: getISODay(day) }}
              disabled={!morning}
              aria-label={longDate(date)}
              aria-description={morning && `${count(morning.shown, 'card')}, ${morning.promoted} promoted`}
              aria-pressed={date === picked}
              onClick={() => onPick(date)}
            >
              {day.getDate()}
              {morning && morning.promoted > 0 && <Star />}
            </button>
          );
        })}
      </div>
    </div>
  );
}
