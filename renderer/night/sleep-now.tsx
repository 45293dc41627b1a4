import { useState, type ReactElement } from 'react';
import { reasonInWords, type StepReport } from '../../app/contract/sleep.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Problem } from '../kit/page.tsx';

/** Why no cycle began, if none did: then all five phases were skipped for one reason. */
function refusalIn(steps: readonly StepReport[]): string | null {
  const phases = steps.slice(steps.findIndex(({ name }) => name === 'onset'));
  const reason = phases[0]?.reason;
  const isRefused = phases.every((step) => step.status === 'skipped' && step.reason === reason);
  return isRefused && reason ? `Lull did not sleep: ${reasonInWords(reason)}.` : null;
}

export function SleepNow({ onStart }: { readonly onStart: () => void }): ReactElement {
  const { run, busy, error } = useAction();
  const [refusal, setRefusal] = useState<string | null>(null);
  const progress = useQuery('status').data?.progress;
  const sleep = (): void => {
    onStart();
    setRefusal(null);
    run(async () => setRefusal(refusalIn((await ask('sleep', { trigger: 'asked' })).steps)));
  };
  return (
    <div className="row sleep-now">
      <Button disabled={busy} onClick={sleep}>
        {busy ? 'Sleeping…' : 'Sleep now'}
      </Button>
      <p className="soft" role="status">
        {busy && progress
          ? `${progress.label}, ${Math.min(progress.done + 1, progress.total)} of ${progress.total}`
          : refusal}
      </p>
      <Problem message={error} />
    </div>
  );
}
