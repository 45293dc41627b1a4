import { Activity, useEffect, useRef, type ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import type { Status } from '../../app/contract/status.ts';
import { SleepOnPage } from '../answers/sleep-on-page.tsx';
import { FragmentDialog } from '../card/fragment-dialog.tsx';
import { useQuery } from '../client/queries.ts';
import { readNotes } from '../client/reading.ts';
import { LookingBack } from '../history/looking-back.tsx';
import { MessageLine } from '../kit/messages.tsx';
import { useRoute, useToday, type Route } from '../kit/navigation.ts';
import { MorningPage } from '../morning/morning-page.tsx';
import { SettingsPage } from '../settings/settings-page.tsx';
import { StatusPage } from '../status/status-page.tsx';
import { TidyPage } from '../tidy/tidy-page.tsx';
import { Failure, FailureBoundary } from './failure.tsx';
import { Masthead } from './masthead.tsx';
import { Notices } from './notices.tsx';
import './shell.css';

export function App(): ReactElement {
  const route = useRoute();
  const status = useQuery('status');
  const settings = useQuery('settings');
  const today = useToday();

  const hasFolders = settings.error === null && Boolean(settings.data?.notes.length);
  useEffect(() => {
    if (!hasFolders) return;
    // The user may be coming back from their editor.
    const read = (): void => readNotes('refresh');
    window.addEventListener('focus', read);
    return () => window.removeEventListener('focus', read);
  }, [hasFolders]);

  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    main.current?.scrollTo(0, 0);
    // So that the scrolling keys work, unless the page has given focus to something of its own.
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [route]);

  return (
    <>
      <Masthead page={route.page} today={today} status={status.data} />
      <main ref={main} tabIndex={-1}>
        {status.data && <Notices status={status.data} page={route.page} />}
        <FailureBoundary route={route}>
          {route.page === 'status' ? (
            <StatusPage status={status} />
          ) : (
            <>
              {settings.error !== null && <Failure title="Lull needs your help" message={settings.error} />}
              {/* Hidden and not unmounted, so that the card in view is still there once the fault is mended. */}
              <Activity mode={settings.error === null ? 'visible' : 'hidden'}>
                {settings.data && (
                  <CurrentPage route={route} today={today} settings={settings.data} status={status.data} />
                )}
                <FragmentDialog />
              </Activity>
            </>
          )}
        </FailureBoundary>
      </main>
      <MessageLine />
    </>
  );
}

interface CurrentPageProps {
  readonly route: Route;
  readonly today: string;
  readonly settings: Settings;
  readonly status: Status | undefined;
}

function CurrentPage({ route, today, settings, status }: CurrentPageProps): ReactElement {
  switch (route.page) {
    case 'morning':
      return <MorningPage key={route.date} today={today} settings={settings} status={status} />;
    case 'tidy':
      return <TidyPage />;
    case 'settings':
      return <SettingsPage settings={settings} folders={status?.folders ?? []} />;
    case 'sleep-on':
      return <SleepOnPage />;
    default:
      return <LookingBack route={route} />;
  }
}
