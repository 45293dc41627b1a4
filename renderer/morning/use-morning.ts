import { useIsMutating } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef } from 'react';
import { localDate } from '../../app/contract/dates.ts';
import { outcomeOf } from '../../app/contract/fragment-wording.ts';
import { joinedNotes, type Fragment, type Morning } from '../../app/contract/fragment.ts';
import { usePendingAnswers, type Answered } from '../card/triage.ts';
import { useQuery } from '../client/queries.ts';
import { readNotes, useReading } from '../client/reading.ts';

interface LiveMorning {
  /** With the answers that are still on their way. Undefined until the notes have been read. */
  readonly morning: Morning | undefined;
  readonly isOpening: boolean;
  readonly error: string | null;
}

interface Conditions {
  /** False while there is no folder to read, or the first one is being added. */
  readonly isWanted: boolean;
  /** Free places wait for the end of a dream, so that they go to its best pairs and not to its first. */
  readonly isDreaming: boolean;
}

/** A date's morning. It is opened at first, and again whenever that would add a card. */
export function useMorning(date: string, { isWanted, isDreaming }: Conditions): LiveMorning {
  const query = useQuery('morning', { date });
  const { hasRead, isReading, error } = useReading();
  const isOpening = useIsMutating({ mutationKey: ['read', 'openMorning'] }) > 0;
  const pending = usePendingAnswers();
  const stored = isWanted && hasRead && query.data?.date === date ? query.data : undefined;

  // An opening that leaves the morning as it was is not repeated.
  const lastOpened = useRef(stored);
  const open = useEffectEvent(() => {
    lastOpened.current = stored;
    // Past midnight, opening would assemble a morning that is not on screen.
    readNotes(localDate(Date.now()) === date ? 'openMorning' : 'refresh');
  });
  useEffect(() => {
    if (isWanted) open();
  }, [isWanted, date]);
  const mayFill = !isReading && !isDreaming && error === null;
  useEffect(() => {
    if (mayFill && stored?.needsOpening && stored !== lastOpened.current) open();
  }, [mayFill, stored]);

  return { morning: stored && pending.reduce(withAnswer, stored), isOpening, error: query.error ?? error };
}

/** The morning as it will be once an answer has reached the journal, so that a key acts at once. */
export function withAnswer(morning: Morning, { id, answer }: Answered): Morning {
  const change = (changes: Partial<Pick<Fragment, 'verdict' | 'dismissedAs' | 'remark'>>): Morning => ({
    ...morning,
    fragments: morning.fragments.map((each) => (each.id === id ? { ...each, ...changes } : each)),
  });
  switch (answer.type) {
    case 'promote':
      return change({
        verdict: 'promoted',
        ...(answer.remark !== undefined && { remark: answer.remark.trim() || null }),
      });
    case 'dismiss':
      return change({ verdict: 'dismissed', dismissedAs: answer.why ?? null });
    case 'later':
      return { ...morning, laterIds: [...morning.laterIds, id] };
    case 'never': {
      const isKept = (each: Fragment): boolean =>
        joinedNotes(each).every((note) => note.id !== answer.note.id);
      return { ...morning, fragments: morning.fragments.filter(isKept) };
    }
    case 'write':
      return morning;
  }
}

export function isWaiting(morning: Morning, fragment: Fragment): boolean {
  return outcomeOf(fragment) === null && !morning.laterIds.includes(fragment.id);
}
