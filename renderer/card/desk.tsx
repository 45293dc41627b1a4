import { useState, type ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { outcomeOf } from './describe.ts';
import './desk.css';
import { NeverDialog } from './never-dialog.tsx';
import { Promotion } from './promotion.tsx';
import type { Answer } from './triage.ts';

export interface DeskProps {
  readonly fragment: Fragment;
  /** An answer to this fragment has yet to reach the journal. */
  readonly isSaving: boolean;
  readonly onAnswer: (answer: Answer) => void;
  /** Given in a morning, where there is a next card and a tomorrow to put this one off to. */
  readonly turn?: { readonly isPutOff: boolean; readonly onNext: () => void };
}

/** What can be done about a card as it stands. Key it by the fragment's id. */
export function Desk(props: DeskProps): ReactElement {
  const { fragment, turn } = props;
  const outcome = outcomeOf(fragment) ?? (turn?.isPutOff ? 'Put off until tomorrow' : null);
  const next = turn && (
    <Button look="primary" shortcut="Enter" onClick={turn.onNext}>
      Next
    </Button>
  );
  useShortcuts({ enter: outcome !== null && turn?.onNext });

  return (
    // The second half of a double click would land on the next card's button.
    <div className="desk" onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
      {outcome === null && <Choices {...props} />}
      {fragment.verdict === 'promoted' && <Promotion {...props}>{next}</Promotion>}
      {outcome !== null && fragment.verdict !== 'promoted' && (
        <div className="row">
          <p className="outcome">{outcome}.</p>
          {next}
        </div>
      )}
    </div>
  );
}

function Choices({ fragment, onAnswer, turn }: DeskProps): ReactElement {
  const [asking, setAsking] = useState<'remark' | 'never' | null>(null);
  const keys = {
    p: () => onAnswer({ type: 'promote' }),
    d: () => onAnswer({ type: 'dismiss' }),
    l: turn && (() => onAnswer({ type: 'later' })),
    c: () => setAsking('remark'),
    o: () => onAnswer({ type: 'dismiss', why: 'obvious' }),
    x: () => onAnswer({ type: 'dismiss', why: 'unrelated' }),
    n: () => setAsking('never'),
  };
  useShortcuts(asking ? {} : keys);

  if (asking === 'remark') {
    return (
      <RemarkForm
        onPromote={(remark) => onAnswer({ type: 'promote', remark })}
        onCancel={() => setAsking(null)}
      />
    );
  }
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
        <Button look="quiet" shortcut="C" title="Promote, with a line of your own" onClick={keys.c}>
          Add a line
        </Button>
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
      {asking === 'never' && (
        <NeverDialog fragment={fragment} onAnswer={onAnswer} onClose={() => setAsking(null)} />
      )}
    </>
  );
}

interface RemarkFormProps {
  readonly onPromote: (remark: string | undefined) => void;
  readonly onCancel: () => void;
}

function RemarkForm({ onPromote, onCancel }: RemarkFormProps): ReactElement {
  const [remark, setRemark] = useState('');
  return (
    <form
      className="row remark"
      onSubmit={(event) => {
        event.preventDefault();
        onPromote(remark.trim() || undefined);
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        onCancel();
      }}
    >
      <input
        autoFocus
        type="text"
        dir="auto"
        aria-label="A line of your own"
        placeholder="What do you see in it?"
        maxLength={1000}
        value={remark}
        onChange={({ target }) => setRemark(target.value)}
      />
      <Button look="primary" type="submit" shortcut="Enter">
        Promote
      </Button>
      <Button look="quiet" onClick={onCancel}>
        Cancel
      </Button>
    </form>
  );
}
