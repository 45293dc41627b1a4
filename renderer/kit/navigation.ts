import { pageSchema, type Page } from '../../app/contract/ipc.ts';
import { clearMessage } from './messages.ts';
import { createStore } from './store.ts';

export interface Route {
  readonly page: Page | 'calendar' | 'search' | 'promoted' | 'map' | 'twins' | 'diary' | 'night';
  /** The day that the page opens at, where it has days. */
  readonly date?: string;
}

const route = createStore<Route>({ page: pageSchema.catch('morning').parse(location.hash.slice(1)) });

export const useRoute = route.useValue;

export function goTo(page: Route['page'], date?: string): void {
  clearMessage();
  route.set({ page, date });
}
