import { useSyncExternalStore } from 'react';
import { pageSchema, type Page } from '../../app/contract/ipc.ts';

export interface Route {
  readonly page: Page | 'calendar' | 'search' | 'promoted' | 'map' | 'twins' | 'diary' | 'night';
  /** The day that the page opens at, where it has days. */
  readonly date?: string;
}

let route: Route = { page: pageSchema.catch('morning').parse(location.hash.slice(1)) };
const listeners = new Set<() => void>();

export function goTo(page: Route['page'], date?: string): void {
  route = { page, date };
  for (const listener of listeners) listener();
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => route);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
