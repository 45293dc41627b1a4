import type { ReactElement } from 'react';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Confirm } from '../kit/dialog.tsx';
import { Problem } from '../kit/page.tsx';

interface ConsentDialogProps {
  readonly host: string;
  readonly onClose: () => void;
}

export function ConsentDialog({ host, onClose }: ConsentDialogProps): ReactElement {
  return (
    <Confirm
      title={`Send your notes to ${host}?`}
      verb={`Send to ${host}`}
      act={() => ask('setConsent', { host, given: true })}
      onClose={onClose}
    >
      <p>
        This model runs on another computer. Every night, titles and passages of your notes, and of any
        conversations that you add, would go to <strong>{host}</strong>. Whoever runs it can read and keep
        them.
      </p>
      <p className="soft">Excluded notes are never sent. You can withdraw your consent here at any time.</p>
    </Confirm>
  );
}

export function Consents({ hosts }: { readonly hosts: readonly string[] }): ReactElement | null {
  const { run, error } = useAction();
  return hosts.length === 0 ? null : (
    <>
      <ul className="rows">
        {hosts.map((host) => (
          <li key={host}>
            <span>Your notes may be sent to {host}.</span>
            <Button
              aria-label={`Withdraw consent for ${host}`}
              onClick={() => run(() => ask('setConsent', { host, given: false }))}
            >
              Withdraw
            </Button>
          </li>
        ))}
      </ul>
      <Problem message={error} />
    </>
  );
}
