import { useState, type ReactElement } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { moment } from '../kit/wording.ts';
import { viewOf } from './kinds/view.ts';

/** The button that opens a fragment's receipts and raw scores. */
export function Details({ fragment }: { readonly fragment: Fragment }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ i: () => setOpen(true) });
  const { receipts, facts } = viewOf(fragment);
  const rows = {
    ...facts,
    Score: fragment.score.toFixed(2),
    Dreamt: moment(fragment.createdMs),
    Folder: fragment.folder,
    Id: String(fragment.id),
  };
  return (
    <>
      <Button look="quiet" shortcut="I" onClick={() => setOpen(true)}>
        Details
      </Button>
      {isOpen && (
        <Dialog title="Details" closeKey="i" onClose={() => setOpen(false)}>
          {receipts}
          <dl className="facts hint">
            {Object.entries(rows).map(
              ([name, value]) => value && <Fact key={name} name={name} value={value} />,
            )}
          </dl>
        </Dialog>
      )}
    </>
  );
}

function Fact({ name, value }: { readonly name: string; readonly value: string }): ReactElement {
  return (
    <>
      <dt>{name}</dt>
      <dd className="anywhere">{value}</dd>
    </>
  );
}
