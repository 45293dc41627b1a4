import {
  keepPreviousData,
  MutationCache,
  notifyManager,
  QueryClient,
  useMutation,
  useQuery as useCachedQuery,
  type Query as CachedQuery,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { messageOf } from '../../app/contract/errors.ts';
import { jobs, type CallName, type Output } from '../../app/contract/ipc.ts';
import { send, type Arguments } from './ask.ts';

// By default components are told from a timer, and a quick second key could come before that.
notifyManager.setScheduler(queueMicrotask);

/** Calls go to Lull's own process: they need no network, and one that was refused would be refused again. */
export const queryClient = new QueryClient({
  defaultOptions: {
    // A reply that has left the screen is dropped, since its notes may be excluded before it is wanted again.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSettled: () => refetch() }),
});

const TOPICS = {
  /** Jobs are left out: each writes to the journal, and so would have itself asked again for ever. */
  journal: (name: string) => !(name in jobs),
  notes: (name: string) => name in jobs,
  /** What long work changes as it goes. */
  status: (name: string) => name === 'status' || name === 'cycle',
};

/** Asks again for the replies on screen that depend on `topic`, and waits for them. Never rejects. */
export function refetch(topic: keyof typeof TOPICS = 'journal'): Promise<void> {
  const predicate = ({ queryKey }: CachedQuery): boolean => TOPICS[topic](String(queryKey[0]));
  // Invalidation alone would let a first fetch finish, though it was asked before the change.
  void queryClient.cancelQueries({
    predicate: (query) => predicate(query) && query.state.data === undefined,
  });
  return queryClient.invalidateQueries({ predicate });
}

export function queryFor<Name extends CallName>(name: Name, input: unknown): UseQueryOptions<Output<Name>> {
  return {
    queryKey: [name, input],
    queryFn: ({ signal }) => {
      // Only a fetch that has looked at its signal is dropped when its component unmounts.
      signal.throwIfAborted();
      return send(name, input);
    },
  };
}

export interface Query<Data> {
  /** Undefined until the first reply. The last reply stays while the next is awaited. */
  readonly data: Data | undefined;
  readonly error: string | null;
  /** `data` is the reply to an earlier input. */
  readonly isOutdated: boolean;
}

/** The reply to a call, kept up to date by `refetch`. */
export function useQuery<Name extends CallName>(
  name: Name,
  ...[input]: Arguments<Name>
): Query<Output<Name>> {
  const { data, error, isPlaceholderData } = useCachedQuery({
    ...queryFor(name, input),
    placeholderData: keepPreviousData,
  });
  // What a job said of the notes is void once it cannot say so again.
  return {
    data: error && name in jobs ? undefined : data,
    error: error && messageOf(error),
    isOutdated: isPlaceholderData,
  };
}

interface Action {
  /** Does the work, keeps its failure in `error`, and has the queries on screen asked again. */
  readonly run: (work: () => Promise<unknown>) => void;
  readonly busy: boolean;
  readonly error: string | null;
}

export function useAction(): Action {
  const { mutate, isPending, error } = useMutation({ mutationFn: (work: () => Promise<unknown>) => work() });
  return { run: mutate, busy: isPending, error: error && messageOf(error) };
}
