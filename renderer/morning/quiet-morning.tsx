import type { ReactElement } from 'react';
import type { Morning } from '../../app/contract/fragment.ts';
import type { Status } from '../../app/contract/status.ts';
import { sendUndo } from '../card/triage.ts';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/use-action.ts';
import { Button } from '../kit/button.tsx';
import { say } from '../kit/messages.ts';
import { goTo } from '../kit/navigation.ts';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { DiaryLink } from '../model/diary-link.tsx';
import { MorningOpening } from '../night/morning-opening.tsx';
import { dreamNow } from '../status/dream-now.ts';
import { Culled } from './ending.tsx';
import { Horizon } from './horizon.tsx';

interface Explanation {
  readonly title: string;
  readonly text: string;
}

const NOT_DREAMT: Explanation = {
  title: 'Nothing dreamt yet',
  text: 'Lull dreams when you have been away from the computer for a while. It can also start now.',
};

const EXHAUSTED: Explanation = {
  title: 'A quiet morning',
  text: 'Lull has no pair left that is worth your time, and will not pad a morning with weak ones. Keep writing: new notes give it new places to go.',
};

const UNAVAILABLE: Explanation = {
  title: 'Lull cannot read your notes',
  text: 'Nothing is lost. Try again once the folder is back, or choose another in the settings.',
};

const FAILED: Explanation = {
  title: 'The morning did not open',
  text: 'Your notes and verdicts are as you left them.',
};

const A_NIGHT = { episodes: 8 };

export function Gathering({ title }: { readonly title: string }): ReactElement {
  return (
    <div className="frontispiece gathering">
      <Horizon sky="night" />
      <h1>{title}</h1>
      <p className="lead">Lull is wandering through your notes. It changes none of them.</p>
    </div>
  );
}

interface QuietMorningProps {
  readonly morning: Morning | undefined;
  readonly error: string | null;
  readonly status: Status | undefined;
}

/** Why there is no card, and what to do about it. */
export function QuietMorning({ morning, error, status }: QuietMorningProps): ReactElement {
  const action = useAction();
  const isUnavailable = morning?.quiet === 'unavailable';
  const isTrouble = isUnavailable || error !== null;
  const restful = morning?.quiet === 'exhausted' ? EXHAUSTED : NOT_DREAMT;
  const { title, text } = isUnavailable ? UNAVAILABLE : isTrouble ? FAILED : restful;

  // "Never" may have taken the morning's last card away.
  const undo = (): void => action.run(async () => say((await sendUndo()).message));
  useShortcuts({ u: undo, 'mod+z': undo });

  return (
    <div className="frontispiece">
      <Horizon sky="night" />
      <h1>{title}</h1>
      <p className="lead">{text}</p>
      <Problem message={action.error ?? error} />
      {isTrouble ? (
        <div className="row">
          <Button look="primary" disabled={action.busy} onClick={() => action.run(() => ask('refresh'))}>
            Try again
          </Button>
          <Button onClick={() => goTo('settings')}>Open settings</Button>
        </div>
      ) : (
        <>
          <div className="row">
            <Button disabled={action.busy} onClick={() => action.run(() => dreamNow(A_NIGHT))}>
              Dream now
            </Button>
            <Culled fragments={morning?.culled ?? []} />
          </div>
          <p className="hint">{status?.next}</p>
          {morning && <MorningOpening date={morning.date} />}
          {morning && <DiaryLink date={morning.date} />}
        </>
      )}
    </div>
  );
}
