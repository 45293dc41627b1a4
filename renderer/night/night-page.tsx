import { useState, type ReactElement } from 'react';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { baseName, moment } from '../kit/wording.ts';
import { CycleAccount } from './cycle-account.tsx';
import { SleepNow } from './sleep-now.tsx';
import './night.css';

export function NightPage(): ReactElement {
  const [id, setId] = useState<number>();
  const { data: cycle, error } = useQuery('cycle', { id });
  const hasModel = useQuery('settings').data?.model !== null;
  const sleepNow = hasModel && <SleepNow onStart={() => setId(undefined)} />;

  return (
    <Page
      title={cycle?.laterId ? 'An earlier night' : 'Last night'}
      lead={cycle && `Lull slept on “${baseName(cycle.folder)}” ${moment(cycle.startedMs)}.`}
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
