import type { ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import type { Status } from '../../app/contract/status.ts';
import { announceChange } from '../client/changes.ts';
import { useAction } from '../client/use-action.ts';
import { addFolder } from '../settings/add-folder.tsx';
import { dreamForMorning } from '../status/dream-now.ts';
import { Deck } from './deck.tsx';
import './morning.css';
import { Gathering, QuietMorning, TroubledMorning } from './quiet-morning.tsx';
import { useMorning } from './use-morning.ts';
import { Welcome } from './welcome.tsx';

interface MorningPageProps {
  readonly today: string;
  readonly settings: Settings;
  readonly status: Status | undefined;
}

export function MorningPage({ today, settings, status }: MorningPageProps): ReactElement {
  const adding = useAction();

  if (adding.busy) return <Gathering title="Dreaming a first dream" />;
  if (settings.notes.length === 0) {
    return <Welcome error={adding.error} onChoose={(path) => adding.run(() => addFolder(path))} />;
  }
  // Opening the morning now would start again on the reading that the user has just stopped.
  if (adding.error !== null)
    return <TroubledMorning error={adding.error} onRetry={() => adding.run(dreamForMorning)} />;
  return <TodaysMorning key={today} date={today} status={status} />;
}

function TodaysMorning({ date, status }: { readonly date: string; readonly status?: Status }): ReactElement {
  const live = useMorning(date);
  const { morning, isOpening, error } = live;

  if (morning && morning.fragments.length > 0) return <Deck live={live} morning={morning} />;
  if (isOpening) return <Gathering title="Gathering this morning" />;
  if (!morning || error !== null || morning.quiet === 'unavailable') {
    return <TroubledMorning error={error} onRetry={announceChange} />;
  }
  return <QuietMorning morning={morning} status={status} />;
}
