import { localDate } from '../../app/contract/dates.ts';
import { pageSchema, type Page } from '../../app/contract/ipc.ts';
import { clearMessage } from './messages.tsx';
import { createStore } from './store.ts';

export interface Route {
  readonly page: Page | 'calendar' | 'search' | 'promoted' | 'map' | 'tidy' | 'diary' | 'night';
  /** The day that the page opens at, where it has days. */
  readonly date: string;
}

const today = createStore(localDate(Date.now()));
const route = createStore<Route>({
  page: pageSchema.catch('morning').parse(location.hash.slice(1)),
  date: today.get(),
});

const checkDate = (): void => today.set(localDate(Date.now()));
for (const sign of ['focus', 'pointermove', 'keydown']) window.addEventListener(sign, checkDate);

/** Today's date. In a window left open overnight, it moves on when the user comes back. */
export const useToday = today.useValue;
export const useRoute = route.useValue;

export function goTo(page: Route['page'], date?: string): void {
  clearMessage();
  checkDate();
  route.set({ page, date: date ?? today.get() });
}
