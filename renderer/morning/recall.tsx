import type { ReactElement } from 'react';
import { useOpenFragment } from '../card/fragment-dialog.tsx';
import { viewOf } from '../card/kinds/view.ts';
import { useQuery } from '../client/queries.ts';
import { dayOf } from '../kit/wording.ts';

/** One of the user's own earlier thoughts, on the one morning of the week that has one. It opens its card. */
export function Recall({ date }: { readonly date: string }): ReactElement | null {
  const { data: recalled } = useQuery('recall', { date });
  const open = useOpenFragment();
  if (!recalled) return null;
  const { fragment, writtenMs } = recalled;
  return (
    <button type="button" className="recall" onClick={() => open(fragment)}>
      <span className="label">You wrote on {dayOf(writtenMs)}</span>
      <q dir="auto">{fragment.remark}</q>
      <span className="hint">{viewOf(fragment).heading}</span>
    </button>
  );
}
