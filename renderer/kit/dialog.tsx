import { useId, useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { useAction } from '../client/queries.ts';
import { Button } from './button.tsx';
import { clearNews, MessageLine } from './messages.tsx';
import { Problem } from './page.tsx';
import { DialogId, openDialogs, useShortcuts } from './shortcuts.ts';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** The key that opened it, which closes it too. */
  readonly closeKey?: string;
  readonly children: ReactNode;
}

/** Modal for as long as it is rendered. Focus goes to the `data-autofocus` element, and back afterwards. */
export function Dialog({ title, onClose, closeKey, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useShortcuts(closeKey === undefined ? {} : { [closeKey]: onClose }, id);

  useLayoutEffect(() => {
    const dialog = ref.current;
    clearNews();
    dialog?.showModal();
    openDialogs.add(id);
    // Left alone, focus would rest on "Close", and Enter would shut what was just opened.
    (dialog?.querySelector<HTMLElement>('[data-autofocus]') ?? dialog)?.focus();
    return () => {
      openDialogs.delete(id);
      dialog?.close();
    };
  }, [id]);

  return (
    <dialog
      ref={ref}
      tabIndex={-1}
      aria-labelledby={id}
      closedby="any"
      // React hands a dialog's events on to the dialog that it was opened from.
      onCancel={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <Button look="quiet" aria-label="Close" onClick={onClose}>
          ×
        </Button>
      </header>
      <div className="stack">
        <DialogId value={id}>{children}</DialogId>
      </div>
      <MessageLine />
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The button's word, such as "Delete". */
  readonly verb: string;
  /** Undefined while the user cannot yet be told what it would do. */
  readonly act?: () => Promise<unknown>;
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
        <Button
          look="primary"
          disabled={busy || !act}
          onClick={() => act && run(() => act().then(dialog.onClose))}
        >
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
