import { useIsFetching, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Input, Output } from '../../app/contract/ipc.ts';
import type { ShownItem } from '../../app/contract/tidy.ts';
import { sendUndo } from '../card/triage.ts';
import { ask } from '../client/ask.ts';
import { refetch, useQuery } from '../client/queries.ts';
import { say, sayProblem } from '../kit/messages.tsx';
import { count } from '../kit/wording.ts';

/** How many more of each type are fetched at a time. */
const PAGE_ITEMS = 50;

export interface Tidy {
  readonly lists: Output<'tidy'> | undefined;
  readonly error: string | null;
  readonly isReading: boolean;
  readonly showMore: () => void;
  readonly dismiss: (item: ShownItem) => void;
  /** Tells the user how it went, and gives whether anything was written. */
  readonly apply: (chosen: Input<'applyItems'>) => Promise<boolean>;
  readonly undo: () => void;
}

/** The open items. One that is answered leaves at once, since reading the notes again may take seconds. */
export function useTidy(): Tidy {
  const [limit, setLimit] = useState(PAGE_ITEMS);
  const { data, error } = useQuery('tidy', { limit });
  const [answered, setAnswered] = useState<ReadonlySet<string>>(new Set());
  const hide = (ids: ReadonlySet<string>): void => setAnswered((before) => before.union(ids));
  const reveal = (ids: ReadonlySet<string>): void => setAnswered((before) => before.difference(ids));
  // In turn, so that undo takes back what was done just before it.
  const { mutateAsync: inTurn } = useMutation({
    scope: { id: 'tidy' },
    mutationFn: (work: () => Promise<unknown>) => work(),
  });

  return {
    lists: data?.map((list) => ({ ...list, items: list.items.filter(({ id }) => !answered.has(id)) })),
    error,
    isReading: useIsFetching({ queryKey: ['tidy'] }) > 0,
    showMore: () => setLimit(limit + PAGE_ITEMS),
    dismiss({ id, key }) {
      hide(new Set([id]));
      inTurn(() => ask('dismissItem', { id, key })).then(
        () => say('Dismissed, until its text changes.'),
        (problem: unknown) => {
          reveal(new Set([id]));
          sayProblem(problem);
        },
      );
    },
    async apply(chosen) {
      const ids = new Set(chosen.ids);
      try {
        await inTurn(() => ask('applyItems', chosen));
        hide(ids);
        say(`Applied ${count(ids.size, 'item')}.`);
        return true;
      } catch (problem) {
        sayProblem(problem);
        return false;
      } finally {
        void refetch('notes').then(() => reveal(ids));
      }
    },
    undo() {
      inTurn(async () => say((await sendUndo()).message))
        .then(() => refetch('notes'))
        .then(() => reveal(answered), sayProblem);
    },
  };
}
