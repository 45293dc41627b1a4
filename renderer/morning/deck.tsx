import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { Fragment, Morning } from '../../app/contract/fragment.ts';
import { Card } from '../card/card.tsx';
import { Desk } from '../card/desk.tsx';
import { Details } from '../card/details.tsx';
import { acknowledge, sendAnswer, sendUndo, type Answer } from '../card/triage.ts';
import { Button } from '../kit/button.tsx';
import { clearMessage, say, sayProblem } from '../kit/messages.ts';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { longDate } from '../kit/wording.ts';
import { MorningOpening } from '../night/morning-opening.tsx';
import { isWaiting, withAnswer } from './answers.ts';
import { Ending } from './ending.tsx';
import { Folio } from './folio.tsx';
import type { LiveMorning } from './use-morning.ts';

interface DeckProps {
  readonly live: LiveMorning;
  readonly morning: Morning;
}

/** A morning, one card at a time, and then its end. */
export function Deck({ live, morning }: DeckProps): ReactElement {
  const { fragments } = morning;
  // A card's id and not its position, so that the card in view stays put while others come and go.
  const [turnedTo, turnTo] = useState<number | 'end' | null>(null);
  const waiting = fragments.filter((each) => isWaiting(morning, each));
  const current =
    turnedTo === 'end' ? undefined : (fragments.find(({ id }) => id === turnedTo) ?? waiting[0]);
  const position = current ? fragments.indexOf(current) : fragments.length;

  const turnToPosition = (wanted: number): void => {
    if (wanted >= 0) turnTo(fragments[wanted]?.id ?? 'end');
  };
  const nextWaiting = (after: Morning): number | 'end' =>
    fragments
      .slice(position + 1)
      .find((each) => isWaiting(after, each) && after.fragments.some(({ id }) => id === each.id))?.id ??
    'end';

  const answer = (fragment: Fragment, given: Answer): void => {
    const answered = { id: fragment.id, answer: given };
    // Left on a button that was clicked earlier, focus would take the Enter that is meant for "Next".
    stage.current?.querySelector('article')?.focus({ preventScroll: true });
    const farewell = acknowledge(given);
    if (farewell) say(farewell);
    else clearMessage();
    turnTo(farewell ? nextWaiting(withAnswer(morning, answered)) : fragment.id);
    const saving = sendAnswer(fragment, given).catch((error) => {
      sayProblem(error);
      turnTo(fragment.id);
    });
    void live.assume(answered, saving);
  };

  const undo = (): void => {
    const isAnswered = current && (current.verdict !== null || morning.laterIds.includes(current.id));
    sendUndo(isAnswered ? current.id : undefined).then(async ({ id, message }) => {
      await live.reload();
      say(message);
      turnTo(id);
    }, sayProblem);
  };
  useShortcuts({ u: undo, 'mod+z': undo });

  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    stage.current?.closest('main')?.scrollTo(0, 0);
  }, [current?.id]);
  // The button that was pressed has gone with its card. Focus stays wherever else the user has put it.
  useEffect(() => {
    if (document.activeElement?.matches('body, main')) {
      stage.current?.querySelector<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
    }
  });

  return (
    <div className="morning">
      <h1 className="unseen">The morning of {longDate(morning.date)}</h1>
      <Problem message={live.error} />
      {position === 0 && <MorningOpening date={morning.date} />}
      <div className="leaf" key={current?.id} ref={stage}>
        {current ? (
          <>
            <Card fragment={current} />
            <Desk
              fragment={current}
              isSaving={live.savingIds.includes(current.id)}
              onAnswer={(given) => answer(current, given)}
              turn={{
                isPutOff: morning.laterIds.includes(current.id),
                onNext: () => turnTo(nextWaiting(morning)),
              }}
            />
          </>
        ) : (
          <Ending morning={morning} onTurn={turnTo} onMore={() => live.open(true).then(() => turnTo(null))} />
        )}
      </div>
      <footer>
        <Button look="quiet" shortcut="U" onClick={undo}>
          Undo
        </Button>
        <Folio morning={morning} position={position} onTurn={turnToPosition} />
        {current && <Details fragment={current} />}
      </footer>
    </div>
  );
}
