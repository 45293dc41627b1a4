import { useState, type ReactElement } from 'react';
import { FragmentList } from '../card/fragment-list.tsx';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { count, longDate, spelledOut } from '../kit/wording.ts';
import { Month } from './month.tsx';

export function CalendarPage(): ReactElement {
  const { data, error } = useQuery('calendar');
  const [picked, pick] = useState<string>();
  const days = data?.toSorted((one, other) => one.date.localeCompare(other.date)) ?? [];
  const date = picked ?? days.at(-1)?.date;

  return (
    <Page
      title="Past mornings"
      lead={date && spelledOut(`${count(days.length, 'morning')} so far. A star marks a promotion.`)}
    >
      <Problem message={error} />
      {date && (
        <div className="calendar">
          <Month days={days} picked={date} onPick={pick} />
          <PastMorning date={date} />
        </div>
      )}
      {data?.length === 0 && (
        <Empty title="No morning yet" lead="Each morning that you open is kept here, with your verdicts.">
          <Button onClick={() => goTo('morning')}>Open the morning</Button>
        </Empty>
      )}
    </Page>
  );
}

function PastMorning({ date }: { readonly date: string }): ReactElement {
  const { data, error } = useQuery('morning', { date });
  return (
    <div className="past-morning">
      <h2 className="label">{longDate(data?.date ?? date)}</h2>
      <Problem message={error} />
      {data && <FragmentList fragments={data.fragments} />}
    </div>
  );
}
