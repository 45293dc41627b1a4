import { useEffect, useRef, type ReactElement } from 'react';
import { localDate } from '../../app/contract/dates.ts';
import type { Morning } from '../../app/contract/fragment.ts';
import { HeldCard, useFragment } from '../card/card.tsx';
import { Desk } from '../card/desk.tsx';
import { Details } from '../card/details.tsx';
import { acknowledge, sendUndo, useAnswer, type Answer } from '../card/triage.ts';
import { ask } from '../client/ask.ts';
import { refetch } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { clearMessage, clearNews, MessageLine, say, sayProblem } from '../kit/messages.tsx';
import { goTo } from '../kit/navigation.ts';
import { Problem } from '../kit/page.tsx';
import { useShortcuts, watchForInput } from '../kit/shortcuts.ts';
import { longDate, onDay } from '../kit/wording.ts';
import { MorningOpening } from '../night/morning-opening.tsx';
import { Ending } from './ending.tsx';
import { Folio } from './folio.tsx';
import { firstWaiting, idsAround, placeAt, type Place } from './place.ts';
import { isWaiting, withAnswer } from './use-morning.ts';

interface DeckProps {
  readonly morning: Morning;
  readonly place: Place;
  /** Midnight has passed since this morning was opened. */
  readonly isPast: boolean;
  readonly error: string | null;
  /** Null leaves a morning that has no cards left. */
  readonly onMove: (place: Place | null) => void;
}

/** A morning, one card at a time, and then its end. */
export function Deck({ morning, place, isPast, error, onMove }: DeckProps): ReactElement {
  const { date, id } = place;
  const ids = idsAround(morning, place);
  const position = id === null ? ids.length : ids.indexOf(id);
  const fetched = useFragment(id);
  const current = morning.fragments.find((each) => each.id === id) ?? fetched;
  const isPutOff = id !== null && morning.laterIds.includes(id);
  const returned = morning.returned.find((each) => each.id === id);
  const sendAnswer = useAnswer();
  const stage = useRef<HTMLDivElement>(null);

  const turnTo = (wanted: number | null, within = morning): void =>
    onMove(within.fragments.length > 0 ? placeAt(within, wanted) : null);
  const turnToPosition = (wanted: number): void => {
    if (wanted < 0 || wanted === position) return;
    clearNews();
    turnTo(ids[wanted] ?? null);
  };
  const goOn = (within: Morning): void => turnTo(firstWaiting(within, ids.slice(position + 1)), within);

  const onNext = (): void => {
    clearNews();
    goOn(morning);
  };

  /** Does slow work and turns to the card that `choose` gives, unless the user has gone on to something else. */
  async function turnAfter<T>(
    work: Promise<T>,
    choose: (after: Morning, result: T) => number | null,
  ): Promise<T> {
    const hasHadInput = watchForInput();
    const result = await work;
    const [after] = await Promise.all([ask('morning', { date }), refetch()]);
    const wanted = choose(after, result);
    if (wanted !== null && !hasHadInput()) turnTo(wanted, after);
    return result;
  }

  const answer = (given: Answer): void => {
    if (id === null) return;
    // Left on a button that was clicked earlier, focus would take the Enter that is meant for "Next".
    if (!document.activeElement?.matches('textarea'))
      stage.current?.querySelector('article')?.focus({ preventScroll: true });
    sendAnswer({ id, answer: given });
    const farewell = acknowledge(given);
    if (!farewell) return clearMessage();
    say(farewell);
    goOn(withAnswer(morning, { id, answer: given }));
  };

  const isAnswered = isPutOff || Boolean(current?.verdict);
  // Over a card that something else has befallen, Undo would seem to be about that, and take back another card's step.
  const mayUndo = id === null || isAnswered || (!!current && isWaiting(morning, current));
  const undo = (): void => {
    turnAfter(sendUndo(isAnswered && id !== null ? id : undefined), ({ fragments }, undone) => {
      // Taking back "never" names no card, and brings one back.
      const card = fragments.find((each) =>
        undone.id === null ? !ids.includes(each.id) : each.id === undone.id,
      );
      return card?.id ?? null;
    }).then(({ message }) => say(message), sayProblem);
  };
  useShortcuts({ u: mayUndo && undo, 'mod+z': mayUndo && undo });

  const more = async (): Promise<void> => {
    if (localDate(Date.now()) !== date) return goTo('morning');
    await turnAfter(ask('openMorning', { more: true }), (after) => firstWaiting(after)).catch(sayProblem);
  };

  useEffect(() => {
    stage.current?.closest('main')?.scrollTo(0, 0);
  }, [id]);
  // The button that was pressed has gone with its card. Focus stays wherever else the user has put it.
  useEffect(() => {
    if (document.activeElement?.matches('body, main')) {
      stage.current?.querySelector<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
    }
  });

  return (
    <div className="morning">
      <h1 className="unseen">The morning of {longDate(date)}</h1>
      {isPast && (
        <p className="notice" role="status">
          <span>This is the morning of {longDate(date)}.</span>
          <Button look="link" onClick={() => goTo('morning')}>
            Open today’s
          </Button>
        </p>
      )}
      <Problem message={error} />
      {position === 0 && <MorningOpening date={date} />}
      <div className="leaf" key={id} ref={stage}>
        {id === null && <Ending morning={morning} isPast={isPast} onTurn={turnTo} onMore={more} />}
        {current !== undefined && (
          <>
            <HeldCard fragment={current} notice={returned && `You put this off ${onDay(returned.date)}`} />
            <Desk fragment={current} onAnswer={answer} turn={{ isPutOff, onNext }} />
          </>
        )}
      </div>
      <footer>
        <div>
          <Button look="quiet" shortcut="U" disabled={!mayUndo} onClick={undo}>
            Undo
          </Button>
          <MessageLine />
        </div>
        <Folio morning={morning} ids={ids} position={position} onTurn={turnToPosition} />
        {current && <Details key={id} fragment={current} />}
      </footer>
    </div>
  );
}
