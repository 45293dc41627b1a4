import type { ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { say, sayProblem } from '../kit/messages.tsx';
import { useRoute, type Route } from '../kit/navigation.ts';
import { useShortcuts } from '../kit/shortcuts.ts';
import { createStore } from '../kit/store.ts';
import { dayOf } from '../kit/wording.ts';
import { HeldCard, useFragment } from './card.tsx';
import { Desk } from './desk.tsx';
import { Details } from './details.tsx';
import { sendUndo, useAnswer } from './triage.ts';

const opened = createStore<{ readonly fragment: Fragment; readonly over: Route } | null>(null);

/** Gives the function that opens a card over the current page. */
export function useOpenFragment(): (fragment: Fragment) => void {
  const over = useRoute();
  return (fragment) => opened.set({ fragment, over });
}

/**
 * A card from any day, with the same triage as in the morning. It belongs to the window and not to the list that
 * it was opened from, which may drop the card, or itself go, while the user is reading.
 */
export function FragmentDialog(): ReactElement | null {
  const [open, route] = [opened.useValue(), useRoute()];
  if (open?.over !== route) return null;
  return (
    <Dialog
      title={`${open.fragment.kind === 'question' ? 'Answered' : 'Dreamt'} ${dayOf(open.fragment.createdMs)}`}
      onClose={() => opened.set(null)}
    >
      <Triage listed={open.fragment} />
    </Dialog>
  );
}

function Triage({ listed }: { readonly listed: Fragment }): ReactElement {
  const { id } = listed;
  const fetched = useFragment(id);
  const fragment = fetched === undefined ? listed : fetched;
  const answer = useAnswer();
  const { run } = useAction();
  const undo = (): void => run(() => sendUndo(id).then(({ message }) => say(message), sayProblem));
  const isJudged = fragment !== null && fragment.verdict !== null;
  useShortcuts({ u: isJudged && undo, 'mod+z': isJudged && undo });

  return (
    <>
      <HeldCard fragment={fragment} />
      <Desk fragment={fragment} onAnswer={(given) => answer({ id, answer: given })} />
      <div className="row card-foot">
        {fragment && <Details fragment={fragment} />}
        {isJudged && (
          <Button look="quiet" shortcut="U" onClick={undo}>
            Undo
          </Button>
        )}
      </div>
    </>
  );
}
