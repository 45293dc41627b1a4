import { useEffect, useState } from 'react';
import { messageOf } from '../../app/contract/errors.ts';
import type { CallName, Output } from '../../app/contract/ipc.ts';
import { send, type Arguments } from './ask.ts';
import { watchChanges, type Topic } from './changes.ts';

export interface Query<Data> {
  /** Undefined until the first reply. The last reply stays while the next is awaited. */
  readonly data: Data | undefined;
  readonly error: string | null;
}

/** The reply to a call, asked again whenever the journal or the settings change. */
export function useQuery<Name extends CallName>(
  name: Name,
  ...[input]: Arguments<Name>
): Query<Output<Name>> {
  return useReply('journal', name, input);
}

/** `useQuery`, asked again at every change of status too: for what long work changes as it goes. */
export function useLiveQuery<Name extends CallName>(
  name: Name,
  ...[input]: Arguments<Name>
): Query<Output<Name>> {
  return useReply('status', name, input);
}

function useReply<Name extends CallName>(topic: Topic, name: Name, input: unknown): Query<Output<Name>> {
  const [query, setQuery] = useState<Query<Output<Name>>>({ data: undefined, error: null });
  // Compared as text, so that callers can write the input in place.
  const inputJson = input === undefined ? undefined : JSON.stringify(input);

  useEffect(() => {
    let newest = 0;
    const load = async (): Promise<void> => {
      const turn = ++newest;
      try {
        const data = await send(name, inputJson === undefined ? undefined : JSON.parse(inputJson));
        if (turn === newest) setQuery({ data, error: null });
      } catch (error) {
        if (turn === newest) setQuery({ data: undefined, error: messageOf(error) });
      }
    };
    void load();
    const stopWatching = watchChanges(topic, () => void load());
    return () => {
      newest++;
      stopWatching();
    };
  }, [topic, name, inputJson]);

  return query;
}
