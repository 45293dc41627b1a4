import { useEffect, useState } from 'react';
import { localDate } from '../../app/contract/dates.ts';
import { listen } from '../client/ask.ts';

/** Today's date. In a window left open overnight, it moves on when the user comes back. */
export function useToday(): string {
  const [today, setToday] = useState(() => localDate(Date.now()));
  useEffect(() => {
    const update = (): void => setToday(localDate(Date.now()));
    const stopped = new AbortController();
    for (const sign of ['focus', 'pointermove']) window.addEventListener(sign, update, stopped);
    const stopListening = listen(({ type }) => type === 'show' && update());
    return () => {
      stopped.abort();
      stopListening();
    };
  }, []);
  return today;
}
