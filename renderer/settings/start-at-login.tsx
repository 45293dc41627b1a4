import type { ReactElement } from 'react';
import { ask } from '../client/ask.ts';
import { useQuery } from '../client/use-query.ts';
import { Toggle } from '../kit/fields.tsx';
import { sayProblem } from '../kit/messages.ts';

export function StartAtLogin(): ReactElement {
  const { data } = useQuery('startAtLogin');
  const save = async (enabled: boolean): Promise<void> => {
    const { problem } = await ask('setStartAtLogin', { enabled });
    if (problem !== null) sayProblem(problem);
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
