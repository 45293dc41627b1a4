import { MutationObserver, useIsMutating } from '@tanstack/react-query';
import { messageOf } from '../../app/contract/errors.ts';
import { createStore } from '../kit/store.ts';
import { ask } from './ask.ts';
import { queryClient, refetch } from './queries.ts';

/** The jobs that bring the journal up to date with the notes. */
const READS = {
  refresh: () => ask('refresh').finally(() => void refetch('notes')),
  openMorning: () => ask('openMorning', { more: false }),
};

interface Outcome {
  /** A read has succeeded in this window. Until then the journal may quote what is no longer in the notes. */
  readonly hasRead: boolean;
  /** Why the last read failed, if it did. */
  readonly error: string | null;
}

const outcome = createStore<Outcome>({ hasRead: false, error: null });

/** Has the notes read. A read under way may have passed the latest edit, so one more can wait behind it. */
export function readNotes(job: keyof typeof READS): void {
  const mutationKey = ['read', job];
  if (queryClient.isMutating({ mutationKey }) > 1) return;
  const mutationFn: () => Promise<unknown> = READS[job];
  new MutationObserver(queryClient, {
    mutationKey,
    mutationFn,
    scope: { id: job },
    onSettled: (_, error) =>
      outcome.set({ hasRead: outcome.get().hasRead || !error, error: error && messageOf(error) }),
  })
    .mutate()
    // The failure is kept in `outcome`.
    .catch(() => undefined);
}

export function useReading(): Outcome & { readonly isReading: boolean } {
  return { ...outcome.useValue(), isReading: useIsMutating({ mutationKey: ['read'] }) > 0 };
}

/** Shows a change at once, and then has the notes read so that it reaches the journal and the dream-log. */
export async function refreshAfter(change: Promise<unknown>): Promise<void> {
  await change;
  void refetch();
  await ask('refresh');
}
