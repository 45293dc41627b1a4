import { useState, type ReactElement } from 'react';
import { outcomeOf } from '../../app/contract/fragment-wording.ts';
import type { Fragment } from '../../app/contract/fragment.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Menu } from '../kit/menu.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import './desk.css';
import { NeverDialog } from './never-dialog.tsx';
import { Offers, Written } from './promotion.tsx';
import { ThoughtBox } from './thought-box.tsx';
import { usePendingAnswers, type Answer } from './triage.ts';

interface DeskProps {
  /** Null once it may not be shown. */
  readonly fragment: Fragment | null;
  readonly onAnswer: (answer: Answer) => void;
  /** Given in a morning, where there is a next card and a tomorrow to put this one off to. */
  readonly turn?: { readonly isPutOff: boolean; readonly onNext: () => void };
}

/** What can be done about a card as it stands. Key it by the fragment's id. */
export function Desk(props: DeskProps): ReactElement {
  return (
    // The second half of a double click would land on the next card's button.
    <div className="desk" onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
      <Tools {...props} />
      {props.fragment && <WaysAhead id={props.fragment.id} />}
    </div>
  );
}

/** Asks for the ways to write while the card is read, so that any reading of its folder is over before they are wanted. */
function WaysAhead({ id }: Pick<Fragment, 'id'>): null {
  useQuery('waysToWrite', { id });
  return null;
}

function Tools({ fragment, onAnswer, turn }: DeskProps): ReactElement {
  // Either stays open whatever becomes of the card, or the keys meant for it would be taken as shortcuts.
  const [isTyping, setTyping] = useState(false);
  const [isAskingNever, setAskingNever] = useState(false);
  const linksAtOnce = useQuery('settings').data?.linkOnPromote ?? false;
  const isSaving = usePendingAnswers().some(({ id }) => id === fragment?.id);
  const outcome = fragment && (outcomeOf(fragment) ?? (turn?.isPutOff ? 'Put off until tomorrow' : null));
  const isWaiting = fragment !== null && outcome === null;
  const isPromoted = fragment?.verdict === 'promoted';
  const isOpen = isPromoted && !fragment.written;

  const think = (): void => {
    if (isWaiting) onAnswer({ type: 'promote', isUnfinished: true });
    setTyping(true);
  };
  useShortcuts({ enter: !isWaiting && turn?.onNext, c: (isWaiting || isOpen) && think });

  const enter = (text: string): boolean => {
    if (!fragment) return false;
    const isBlank = text.trim() === '' && !fragment.remark;
    if (!isBlank || linksAtOnce) onAnswer({ type: 'promote', remark: text });
    if (isBlank) turn?.onNext();
    return true;
  };
  const next = turn && (
    <Button look="primary" shortcut="Enter" onClick={turn.onNext}>
      Next
    </Button>
  );

  return (
    <>
      {(isOpen || isTyping) && (
        <ThoughtBox
          remark={fragment?.remark ?? ''}
          isTyping={isTyping}
          onTyping={setTyping}
          onKeep={(remark) => isPromoted && onAnswer({ type: 'promote', remark, isUnfinished: true })}
          onEnter={enter}
        />
      )}
      {isWaiting ? (
        <Choices
          mayPutOff={turn !== undefined}
          onPromote={linksAtOnce ? () => onAnswer({ type: 'promote' }) : think}
          onAnswer={onAnswer}
          onNever={() => setAskingNever(true)}
        />
      ) : isOpen ? (
        <Offers fragment={fragment} isSaving={isSaving} onAnswer={onAnswer}>
          {next}
        </Offers>
      ) : isPromoted && fragment.written ? (
        <Written fragment={fragment} written={fragment.written}>
          {next}
        </Written>
      ) : (
        <div className="row">
          {outcome !== null && <p className="outcome">{outcome}.</p>}
          {next}
        </div>
      )}
      {isTyping && (
        <p className="hint typing">
          <kbd>Enter</kbd> when you are done, <kbd>Shift</kbd> <kbd>Enter</kbd> for a new line, <kbd>Esc</kbd>{' '}
          to leave the box
        </p>
      )}
      {isAskingNever && (
        <NeverDialog fragment={fragment} onAnswer={onAnswer} onClose={() => setAskingNever(false)} />
      )}
    </>
  );
}

interface ChoicesProps {
  readonly mayPutOff: boolean;
  readonly onAnswer: (answer: Answer) => void;
  readonly onPromote: () => void;
  readonly onNever: () => void;
}

function Choices({ mayPutOff, onPromote, onAnswer, onNever }: ChoicesProps): ReactElement {
  const keys = {
    p: onPromote,
    d: () => onAnswer({ type: 'dismiss' }),
    l: mayPutOff && (() => onAnswer({ type: 'later' })),
    o: () => onAnswer({ type: 'dismiss', why: 'obvious' }),
    x: () => onAnswer({ type: 'dismiss', why: 'unrelated' }),
    n: onNever,
  };
  useShortcuts(keys);

  return (
    <div className="row verdicts">
      <Button look="primary" shortcut="P" onClick={keys.p}>
        Promote
      </Button>
      <Button shortcut="D" onClick={keys.d}>
        Dismiss
      </Button>
      {keys.l && (
        <Button shortcut="L" onClick={keys.l}>
          Later
        </Button>
      )}
      <Menu name="More…">
        <Button shortcut="O" onClick={keys.o}>
          Dismiss as obvious
        </Button>
        <Button shortcut="X" onClick={keys.x}>
          Dismiss as unrelated
        </Button>
        <Button shortcut="N" onClick={keys.n}>
          Never this note or folder…
        </Button>
      </Menu>
    </div>
  );
}
