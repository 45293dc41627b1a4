import { useCallback, useState } from 'react';
import { messageOf } from '../../app/contract/errors.ts';
import { announceChange } from './changes.ts';

interface Action {
  /** Does the work, keeps its failure in `error`, and has the queries on screen asked again. */
  readonly run: (work: () => Promise<unknown>) => void;
  readonly busy: boolean;
  readonly error: string | null;
}

export function useAction(): Action {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string | null>(null);

  const run = useCallback((work: () => Promise<unknown>) => {
    setRunning((count) => count + 1);
    setError(null);
    void work()
      .catch((failure: unknown) => setError(messageOf(failure)))
      .finally(() => {
        setRunning((count) => count - 1);
        announceChange();
      });
  }, []);

  return { run, busy: running > 0, error };
}
