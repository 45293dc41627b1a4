import { useEffect, type PropsWithChildren, type ReactElement } from 'react';
import { useQuery } from '../client/queries.ts';
import { readNotes, useReading } from '../client/reading.ts';
import { PageLink } from '../kit/links.tsx';
import type { Route } from '../kit/navigation.ts';
import { Problem } from '../kit/page.tsx';
import { DiaryPage } from '../model/diary-page.tsx';
import { Gathering } from '../morning/quiet-morning.tsx';
import { NightPage } from '../night/night-page.tsx';
import { Failure } from '../shell/failure.tsx';
import { CalendarPage } from './calendar-page.tsx';
import './history.css';
import { MapPage } from './map-page.tsx';
import { PromotedPage } from './promoted-page.tsx';
import { SearchPage } from './search-page.tsx';

const PAGES = [
  { page: 'calendar', name: 'Calendar', View: CalendarPage },
  { page: 'search', name: 'Search', View: SearchPage },
  { page: 'promoted', name: 'Promoted', View: PromotedPage },
  { page: 'map', name: 'Map', View: MapPage },
  { page: 'diary', name: 'Diary', View: DiaryPage },
  { page: 'night', name: 'Last night', View: NightPage },
] as const;

export function LookingBack({ route }: { readonly route: Route }): ReactElement {
  const current = PAGES.find(({ page }) => page === route.page);
  const hasModel = Boolean(useQuery('modelStatus').data?.name);
  // What a model has left stays within reach after it is turned off.
  const isWanted: Partial<Record<Route['page'], boolean>> = {
    diary: Boolean(useQuery('diaryDays').data?.length) || hasModel,
    night: Boolean(useQuery('cycle', {}).data) || hasModel,
  };
  const listed = PAGES.filter(({ page }) => page === route.page || (isWanted[page] ?? true));
  return (
    <>
      <nav className="contents" aria-label="Looking back">
        {listed.map(({ page, name }) => (
          <PageLink key={page} to={page} isCurrent={page === route.page}>
            {name}
          </PageLink>
        ))}
      </nav>
      <AfterReading>{current && <current.View key={route.date} date={route.date} />}</AfterReading>
    </>
  );
}

/** Holds back a page of stored note text until the notes have been read. */
function AfterReading({ children }: PropsWithChildren): ReactElement {
  const { hasRead, isReading, error } = useReading();
  const isDue = !hasRead && !isReading && error === null;
  useEffect(() => {
    if (isDue) readNotes('refresh');
  }, [isDue]);

  if (hasRead) {
    return (
      <>
        <Problem message={error} />
        {children}
      </>
    );
  }
  if (isReading || error === null) return <Gathering title="Reading your notes" />;
  return <Failure title="Your notes were not read" message={error} onRetry={() => readNotes('refresh')} />;
}
