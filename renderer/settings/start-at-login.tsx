import type { ReactElement } from 'react';
import { LullError } from '../../app/contract/errors.ts';
import { ask } from '../client/ask.ts';
import { useQuery } from '../client/queries.ts';
import { Toggle } from '../kit/fields.tsx';

export function StartAtLogin(): ReactElement {
  const { data } = useQuery('startAtLogin');
  const save = async (wanted: boolean): Promise<void> => {
    const { enabled, problem } = await ask('setStartAtLogin', { enabled: wanted });
    if (enabled !== wanted) throw new LullError(problem ?? 'The system did not allow that.');
  };
  return (
    <Toggle
      label="Start at login"
      hint={data?.problem ?? 'In the tray, with no window. Lull can only dream while it runs.'}
      value={data?.enabled ?? false}
      save={save}
    />
  );
}
