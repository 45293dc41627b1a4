import { useState, type PropsWithChildren, type ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { outcomeOf } from './describe.ts';
import './desk.css';
import { NeverDialog } from './never-dialog.tsx';
import { Promotion } from './promotion.tsx';
import { RemarkForm } from './remark-form.tsx';
import type { Answer } from './triage.ts';

interface DeskProps {
  readonly fragment: Fragment;
  /** An answer to this fragment has yet to reach the journal. */
  readonly isSaving: boolean;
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

function Tools(props: DeskProps): ReactElement {
  const { fragment, onAnswer, turn } = props;
  const [isRemarking, setRemarking] = useState(false);
  const outcome = outcomeOf(fragment) ?? (turn?.isPutOff ? 'Put off until tomorrow' : null);
  const isPromoted = fragment.verdict === 'promoted';
  const mayRemark = outcome === null || (isPromoted && !fragment.written);
  useShortcuts({ enter: outcome !== null && turn?.onNext, c: mayRemark && (() => setRemarking(true)) });

  if (isRemarking) {
    const promote = (remark: string): void => {
      setRemarking(false);
      onAnswer({ type: 'promote', remark });
    };
    return <RemarkForm fragment={fragment} onPromote={promote} onCancel={() => setRemarking(false)} />;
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
  if (outcome === null) return <Choices {...props}>{addLine}</Choices>;
  if (isPromoted) {
    return (
      <Promotion {...props}>
        {addLine}
        {next}
      </Promotion>
    );
  }
  return (
    <div className="row">
      <p className="outcome">{outcome}.</p>
      {next}
    </div>
  );
}

function Choices({ fragment, onAnswer, turn, children }: PropsWithChildren<DeskProps>): ReactElement {
  const [isAskingNever, setAskingNever] = useState(false);
  const keys = {
    p: () => onAnswer({ type: 'promote' }),
    d: () => onAnswer({ type: 'dismiss' }),
    l: turn && (() => onAnswer({ type: 'later' })),
    o: () => onAnswer({ type: 'dismiss', why: 'obvious' }),
    x: () => onAnswer({ type: 'dismiss', why: 'unrelated' }),
    n: () => setAskingNever(true),
  };
  useShortcuts(keys);

  return (
    <>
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
      </div>
      <div className="row">
        {children}
        <Button look="quiet" shortcut="O" title="Dismiss as obvious" onClick={keys.o}>
          Obvious
        </Button>
        <Button look="quiet" shortcut="X" title="Dismiss as unrelated" onClick={keys.x}>
          Unrelated
        </Button>
        <Button look="quiet" shortcut="N" title="Never show a note or folder again" onClick={keys.n}>
          Never…
        </Button>
      </div>
      {isAskingNever && (
        <NeverDialog fragment={fragment} onAnswer={onAnswer} onClose={() => setAskingNever(false)} />
      )}
    </>
  );
}
