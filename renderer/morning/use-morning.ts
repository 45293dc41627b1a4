import { useCallback, useEffect, useRef, useState } from 'react';
import { localDate } from '../../app/contract/dates.ts';
import { messageOf } from '../../app/contract/errors.ts';
import type { Morning } from '../../app/contract/fragment.ts';
import { ask } from '../client/ask.ts';
import { watchChanges } from '../client/changes.ts';
import { withAnswer, type Answered } from './answers.ts';

export interface LiveMorning {
  /** With the answers that are still on their way. Undefined until the journal has replied. */
  readonly morning: Morning | undefined;
  readonly savingIds: readonly number[];
  /** The notes are being read to bring the morning up to date. */
  readonly isOpening: boolean;
  readonly error: string | null;
  /** Shows an answer as given until `saving` has settled and the journal has been read again. */
  readonly assume: (answered: Answered, saving: Promise<unknown>) => Promise<void>;
  readonly open: (more: boolean) => Promise<void>;
  readonly reload: () => Promise<void>;
}

/** Shows the journal's morning at once, and has it brought up to date behind that. */
export function useMorning(date: string): LiveMorning {
  const [stored, setStored] = useState<Morning>();
  const [assumed, setAssumed] = useState<readonly Answered[]>([]);
  const [isOpening, setOpening] = useState(true);
  const [readError, setReadError] = useState<string | null>(null);
  const [openError, setOpenError] = useState<string | null>(null);
  const lastOpening = useRef(0);

  const reload = useCallback(
    () =>
      ask('morning', { date }).then(
        (morning) => {
          setStored(morning);
          setReadError(null);
        },
        (error) => setReadError(messageOf(error)),
      ),
    [date],
  );

  const open = useCallback(
    (more: boolean) => {
      const opening = ++lastOpening.current;
      // Its reply is passed over, since verdicts may have been given while it read the notes.
      return ask('openMorning', { more })
        .then(() => null, messageOf)
        .then(async (error) => {
          await reload();
          setOpenError(error);
          if (opening === lastOpening.current) setOpening(false);
        });
    },
    [reload],
  );

  useEffect(() => {
    void reload();
    void open(false);
    return watchChanges('journal', () => {
      void reload();
      // A window left open overnight must not assemble a morning that nobody is there to see.
      if (localDate(Date.now()) !== date) return;
      setOpening(true);
      void open(false);
    });
  }, [date, open, reload]);

  return {
    morning: stored && assumed.reduce(withAnswer, stored),
    savingIds: assumed.map(({ id }) => id),
    isOpening,
    error: readError ?? openError,
    open,
    reload,
    async assume(answered, saving) {
      setAssumed((all) => [...all, answered]);
      await Promise.allSettled([saving]);
      await reload();
      setAssumed((all) => all.filter((each) => each !== answered));
    },
  };
}
