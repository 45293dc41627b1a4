import { useState, type ReactElement } from 'react';
import type { Settings } from '../../app/contract/settings.ts';
import type { Status } from '../../app/contract/status.ts';
import { useAction } from '../client/queries.ts';
import { readNotes } from '../client/reading.ts';
import { addFolder } from '../settings/add-folder.tsx';
import { dreamForMorning } from '../status/dream-now.ts';
import { Deck } from './deck.tsx';
import './morning.css';
import { firstWaiting, placeAt, type Place } from './place.ts';
import { Gathering, QuietMorning, TroubledMorning } from './quiet-morning.tsx';
import { Repairs } from './repairs.tsx';
import { useMorning } from './use-morning.ts';
import { Welcome } from './welcome.tsx';

interface MorningPageProps {
  readonly today: string;
  readonly settings: Settings;
  readonly status: Status | undefined;
}

export function MorningPage({ today, settings, status }: MorningPageProps): ReactElement {
  const adding = useAction();
  const [place, setPlace] = useState<Place | null>(null);
  const [repairs, setRepairs] = useState<{ shown: string[]; seen: string[] }>({ shown: [], seen: [] });
  const hasFolders = settings.notes.length > 0;
  const { morning, isOpening, error } = useMorning(place?.date ?? today, {
    // After a failure, opening the morning would start again on the reading that the user has just stopped.
    isWanted: place !== null || (hasFolders && !adding.busy && adding.error === null),
    isDreaming: status?.state === 'dreaming',
  });

  if (place === null && morning && morning.fragments.length > 0) {
    setPlace(placeAt(morning, firstWaiting(morning)));
  }
  // The end is where the sample notes are put away.
  if (place?.id === null && !hasFolders) setPlace(null);

  // They come before the cards. One that arrives later waits for the end, where it takes no key meant for a card.
  const newRepairs = morning?.repairIds.filter((id) => !repairs.seen.includes(id)) ?? [];
  if (repairs.shown.length === 0 && newRepairs.length > 0 && (place?.id ?? null) === null) {
    setRepairs({ shown: newRepairs, seen: [...repairs.seen, ...newRepairs] });
  }
  if (repairs.shown.length > 0)
    return <Repairs ids={repairs.shown} onDone={() => setRepairs({ ...repairs, shown: [] })} />;

  if (morning && place) {
    return (
      <Deck morning={morning} place={place} isPast={place.date !== today} error={error} onMove={setPlace} />
    );
  }
  if (adding.busy) return <Gathering title="Dreaming a first dream" />;
  if (!hasFolders)
    return <Welcome error={adding.error} onChoose={(path) => adding.run(() => addFolder(path))} />;
  if (adding.error !== null) {
    return <TroubledMorning error={adding.error} onRetry={() => adding.run(dreamForMorning)} />;
  }
  if (!isOpening && (error !== null || morning?.quiet === 'unavailable')) {
    return <TroubledMorning error={error} onRetry={() => readNotes('openMorning')} />;
  }
  if (isOpening || !morning) return <Gathering title="Gathering this morning" />;
  return <QuietMorning morning={morning} status={status} />;
}
