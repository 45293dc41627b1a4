import type { ReactElement } from 'react';
import type { Morning } from '../../app/contract/fragment.ts';
import type { Status } from '../../app/contract/status.ts';
import { sendUndo } from '../card/triage.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { say, sayProblem } from '../kit/messages.tsx';
import { goTo } from '../kit/navigation.ts';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { DiaryLink } from '../model/diary-link.tsx';
import { OfferSentenceModel } from '../model/sentence-model.tsx';
import { MorningOpening } from '../night/morning-opening.tsx';
import { dreamForMorning } from '../status/dream-now.ts';
import { Culled } from './ending.tsx';
import { Frontispiece } from './frontispiece.tsx';
import { LeaveSample } from './leave-sample.tsx';

const NOT_DREAMT = {
  title: 'Nothing dreamt yet',
  lead: 'Lull dreams when you have been away from the computer for a while. It can also start now.',
};

const EXHAUSTED = {
  title: 'A quiet morning',
  lead: 'Lull has no pair that is worth your time, and will not pad a morning with weak ones. Keep writing: new notes give it new places to go.',
};

const UNAVAILABLE = {
  title: 'Lull cannot read your notes',
  lead: 'Nothing is lost. Try again once the folder is back, or choose another in the settings.',
};

const FAILED = { title: 'The morning did not open', lead: 'Your notes and verdicts are as you left them.' };

export function Gathering({ title }: { readonly title: string }): ReactElement {
  return (
    <Frontispiece
      className="gathering"
      title={title}
      lead="Lull is wandering through your notes. It changes none of them."
    />
  );
}

interface QuietMorningProps {
  readonly morning: Morning;
  readonly status: Status | undefined;
}

/** A morning without cards, with nothing wrong. */
export function QuietMorning({ morning, status }: QuietMorningProps): ReactElement {
  const { run, busy } = useAction();
  // "Never" may have taken the morning's last card away.
  const undo = (): void => run(() => sendUndo().then(({ message }) => say(message), sayProblem));
  useShortcuts({ u: undo, 'mod+z': undo });

  return (
    <Frontispiece {...(morning.quiet === 'exhausted' ? EXHAUSTED : NOT_DREAMT)}>
      <div className="row">
        <LeaveSample />
        <Button disabled={busy} onClick={() => run(() => dreamForMorning().catch(sayProblem))}>
          Dream now
        </Button>
        <Culled fragments={morning.culled} />
      </div>
      <p className="hint">{status?.next}</p>
      <MorningOpening date={morning.date} />
      <DiaryLink date={morning.date} />
      <OfferSentenceModel />
    </Frontispiece>
  );
}

interface TroubledMorningProps {
  /** Null where the folders are the trouble: the notices above say how. */
  readonly error: string | null;
  readonly onRetry: () => void;
}

export function TroubledMorning({ error, onRetry }: TroubledMorningProps): ReactElement {
  return (
    <Frontispiece {...(error === null ? UNAVAILABLE : FAILED)}>
      <Problem message={error} />
      <div className="row">
        <Button look="primary" onClick={onRetry}>
          Try again
        </Button>
        <Button onClick={() => goTo('settings')}>Open settings</Button>
      </div>
    </Frontispiece>
  );
}
