import { useState, type ReactElement } from 'react';
import { folderName } from '../../app/contract/folder-names.ts';
import { reasonInWords, type StepReport } from '../../app/contract/sleep.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { moment } from '../kit/wording.ts';
import { CycleAccount } from './cycle-account.tsx';
import './night.css';

export function NightPage(): ReactElement {
  const [id, setId] = useState<number>();
  const { data: cycle, error } = useQuery('cycle', { id });
  const hasModel = useQuery('settings').data?.model !== null;
  const sleepNow = hasModel && <SleepNow onStart={() => setId(undefined)} />;

  return (
    <Page
      title={cycle?.laterId ? 'An earlier night' : 'Last night'}
      lead={cycle && `Lull slept on “${folderName(cycle.folder)}” ${moment(cycle.startedMs)}.`}
    >
      <Problem message={error} />
      <div className="row night-turn">
        {sleepNow}
        {cycle && (cycle.earlierId ?? cycle.laterId) !== null && (
          <>
            <Button look="quiet" disabled={!cycle.earlierId} onClick={() => setId(cycle.earlierId ?? id)}>
              Earlier
            </Button>
            <Button look="quiet" disabled={!cycle.laterId} onClick={() => setId(cycle.laterId ?? id)}>
              Later
            </Button>
          </>
        )}
      </div>
      {cycle && <CycleAccount cycle={cycle} />}
      {cycle === null && <NoNights hasModel={hasModel} />}
    </Page>
  );
}

function NoNights({ hasModel }: { readonly hasModel: boolean }): ReactElement {
  return hasModel ? (
    <Empty
      title="Lull has not slept yet"
      lead="Once a day, while you are away and on mains power, the model goes over your notes for an idea that you have not had."
    />
  ) : (
    <Empty
      title="Sleep needs a model"
      lead="With one, Lull goes over your notes once a day for an idea that you have not had."
    >
      <Button onClick={() => goTo('settings')}>Open settings</Button>
    </Empty>
  );
}

/** Why no cycle began, if none did: then all five phases were skipped for one reason. */
function refusalIn(steps: readonly StepReport[]): string | null {
  const phases = steps.slice(steps.findIndex(({ name }) => name === 'onset'));
  const reason = phases[0]?.reason;
  const isRefused = phases.every((step) => step.status === 'skipped' && step.reason === reason);
  return isRefused && reason ? `Lull did not sleep: ${reasonInWords(reason)}.` : null;
}

function SleepNow({ onStart }: { readonly onStart: () => void }): ReactElement {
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
