import { useState, type ReactElement } from 'react';
import { outcomeOf } from '../../app/contract/fragment-wording.ts';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { Menu } from '../kit/menu.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import './desk.css';
import { NeverDialog } from './never-dialog.tsx';
import { Promotion } from './promotion.tsx';
import { RemarkForm } from './remark-form.tsx';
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
    </div>
  );
}

function Tools({ fragment, onAnswer, turn }: DeskProps): ReactElement {
  // Either stays open whatever becomes of the card, or the keys meant for it would be taken as shortcuts.
  const [isRemarking, setRemarking] = useState(false);
  const [isAskingNever, setAskingNever] = useState(false);
  const isSaving = usePendingAnswers().some(({ id }) => id === fragment?.id);
  const outcome = fragment && (outcomeOf(fragment) ?? (turn?.isPutOff ? 'Put off until tomorrow' : null));
  const isWaiting = fragment !== null && outcome === null;
  const isPromoted = fragment?.verdict === 'promoted';
  const mayRemark = isWaiting || (isPromoted && !fragment.written);
  useShortcuts({ enter: !isWaiting && turn?.onNext, c: mayRemark && (() => setRemarking(true)) });

  const saidOutcome = outcome !== null && <p className="outcome">{outcome}.</p>;
  if (isRemarking) {
    const promote = (remark: string): void => {
      setRemarking(false);
      onAnswer({ type: 'promote', remark });
    };
    return (
      <>
        {!isPromoted && saidOutcome && <div className="row">{saidOutcome}</div>}
        <RemarkForm fragment={fragment} onPromote={promote} onCancel={() => setRemarking(false)} />
      </>
    );
  }

  const addLine = mayRemark && (
    <Button look="quiet" shortcut="C" onClick={() => setRemarking(true)}>
      {fragment.remark ? 'Edit line' : 'Add a line'}
    </Button>
  );
  const next = turn && (
    <Button look="primary" shortcut="Enter" onClick={turn.onNext}>
      Next
    </Button>
  );
  return (
    <>
      {isWaiting ? (
        <Choices mayPutOff={turn !== undefined} onAnswer={onAnswer} onNever={() => setAskingNever(true)} />
      ) : isPromoted ? (
        // The offered lines are drafted from the remark and the notes' names.
        <Promotion
          key={JSON.stringify([
            fragment.remark,
            joinedNotes(fragment).map(({ path, title }) => [path, title]),
          ])}
          fragment={fragment}
          isSaving={isSaving}
          onAnswer={onAnswer}
        >
          {addLine}
          {next}
        </Promotion>
      ) : (
        <div className="row">
          {saidOutcome}
          {next}
        </div>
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
  readonly onNever: () => void;
}

function Choices({ mayPutOff, onAnswer, onNever }: ChoicesProps): ReactElement {
  const keys = {
    p: () => onAnswer({ type: 'promote' }),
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
