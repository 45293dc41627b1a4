import { use, useId, useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { useAction } from '../client/use-action.ts';
import { Button } from './button.tsx';
import { MessageLine } from './message-line.tsx';
import { Problem } from './page.tsx';
import { DialogDepth } from './shortcuts.ts';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Modal for as long as it is rendered. Focus goes to the `data-autofocus` element, and back afterwards. */
export function Dialog({ title, onClose, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const headingId = useId();
  const depth = use(DialogDepth);

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Left alone, focus would rest on "Close", and Enter would shut what was just opened.
    (dialog?.querySelector<HTMLElement>('[data-autofocus]') ?? dialog)?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      tabIndex={-1}
      aria-labelledby={headingId}
      closedby="any"
      // React hands a dialog's events on to the dialog that it was opened from.
      onCancel={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <header>
        <h2 id={headingId}>{title}</h2>
        <Button look="quiet" aria-label="Close" onClick={onClose}>
          ×
        </Button>
      </header>
      <div className="stack">
        <DialogDepth value={depth + 1}>{children}</DialogDepth>
      </div>
      <MessageLine />
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The button's word, such as "Delete". */
  readonly verb: string;
  readonly act: () => Promise<unknown>;
}

/** Asks before something that cannot be undone, and closes once it is done. */
export function Confirm({ verb, act, children, ...dialog }: ConfirmProps): ReactElement {
  const { run, busy, error } = useAction();
  return (
    <Dialog {...dialog}>
      {children}
      <Problem message={error} />
      <div className="row end">
        <Button data-autofocus onClick={dialog.onClose}>
          Cancel
        </Button>
        <Button look="primary" disabled={busy} onClick={() => run(() => act().then(dialog.onClose))}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
