import { useState, type ReactElement } from 'react';
import { FragmentList } from '../card/fragment-list.tsx';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { count, spelledOut } from '../kit/wording.ts';
import { ExportButtons } from './export-buttons.tsx';

const PAGE_SIZE = 50;

export function PromotedPage(): ReactElement {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data, error } = useQuery('promoted', { limit });
  const total = data?.total ?? 0;

  return (
    <Page
      title="Promoted"
      lead={total > 0 && spelledOut(`${count(total, 'connection')} that you kept, newest first.`)}
    >
      <Problem message={error} />
      {data?.total === 0 && <NothingPromoted />}
      {data && total > 0 && (
        <>
          <ExportButtons />
          <FragmentList fragments={data.fragments} />
          {total > data.fragments.length && (
            <div className="row">
              <Button onClick={() => setLimit(2 * limit)}>Show older ones</Button>
            </div>
          )}
        </>
      )}
    </Page>
  );
}

export function NothingPromoted(): ReactElement {
  return (
    <Empty
      title="Nothing promoted yet"
      lead="When a pair is worth keeping, promote it. It will be here for good."
    >
      <Button onClick={() => goTo('morning')}>Open the morning</Button>
    </Empty>
  );
}
