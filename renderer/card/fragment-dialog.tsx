import type { ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { useAction } from '../client/use-action.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { dayOf } from '../kit/wording.ts';
import { say, sayProblem } from '../kit/messages.ts';
import { Card } from './card.tsx';
import { Desk } from './desk.tsx';
import { Details } from './details.tsx';
import { sendAnswer, sendUndo } from './triage.ts';

interface FragmentDialogProps {
  readonly fragment: Fragment;
  readonly onClose: () => void;
}

/** A card from any day, with the same triage as in the morning. */
export function FragmentDialog({ fragment, onClose }: FragmentDialogProps): ReactElement {
  return (
    <Dialog title={`Dreamt ${dayOf(fragment.createdMs)}`} onClose={onClose}>
      <Triage fragment={fragment} />
    </Dialog>
  );
}

function Triage({ fragment }: { readonly fragment: Fragment }): ReactElement {
  const { run, busy } = useAction();
  const undo = (): void => run(() => sendUndo(fragment.id).then(({ message }) => say(message), sayProblem));
  const isJudged = fragment.verdict !== null;
  useShortcuts({ u: isJudged && undo, 'mod+z': isJudged && undo });

  return (
    <>
      <Card fragment={fragment} />
      <Desk
        fragment={fragment}
        isSaving={busy}
        onAnswer={(answer) => run(() => sendAnswer(fragment, answer).catch(sayProblem))}
      />
      <div className="row card-foot">
        <Details fragment={fragment} />
        {isJudged && (
          <Button look="quiet" shortcut="U" onClick={undo}>
            Undo
          </Button>
        )}
      </div>
    </>
  );
}
