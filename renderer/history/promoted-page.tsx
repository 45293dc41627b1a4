import { useQueries } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { FragmentList } from '../card/fragment-list.tsx';
import { queryFor, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { count, spelledOut } from '../kit/wording.ts';
import { ExportButtons } from './export-buttons.tsx';
import { TogetherDialog } from './together-dialog.tsx';

const PAGE_SIZE = 50;

export function PromotedPage(): ReactElement {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [isFiltered, setFiltered] = useState(false);
  const { data, error } = useQuery('promoted', { limit });
  const total = data?.total ?? 0;
  const toggle = (): void => setFiltered(!isFiltered);
  useShortcuts({ f: total > 0 && toggle });

  return (
    <Page
      title="Promoted"
      lead={total > 0 && spelledOut(`${count(total, 'connection')} that you kept, newest first.`)}
    >
      <Problem message={error} />
      {data?.total === 0 && <NothingPromoted />}
      {data && total > 0 && (
        <>
          <div className="row filters">
            <Button shortcut="F" aria-pressed={isFiltered} onClick={toggle}>
              Not yet written
            </Button>
            <ExportButtons />
          </div>
          {isFiltered ? <Unwritten /> : <FragmentList fragments={data.fragments} />}
          {!isFiltered && total > data.fragments.length && (
            <div className="row">
              <Button onClick={() => setLimit(2 * limit)}>Show older ones</Button>
            </div>
          )}
        </>
      )}
    </Page>
  );
}

/** The newest promotions that are not in the notes. Older ones move up as these are written. */
function Unwritten(): ReactElement {
  const { data, error } = useQuery('unwrittenPromotions', { limit: PAGE_SIZE });
  const [isWriting, setWriting] = useState(false);
  // The list is a job's, and is not asked for again when the journal changes. Its cards are.
  const cards = useQueries({ queries: (data?.ids ?? []).map((id) => queryFor('fragment', { id })) });
  const fragments = cards.flatMap(({ data: fragment }) =>
    fragment?.verdict === 'promoted' && !fragment.written ? fragment : [],
  );
  useShortcuts({ w: fragments.length > 0 && (() => setWriting(true)) });
  if (!data)
    return error === null ? (
      <p className="hint drafting">Looking at your notes…</p>
    ) : (
      <Problem message={error} />
    );

  const older = data.total - data.ids.length;
  return (
    <>
      {fragments.length > 0 && (
        <div className="row filters">
          <p className="soft">
            {spelledOut(`${count(fragments.length, 'is', 'are')} not in your notes yet`)}
            {older > 0 ? `, nor ${count(older, 'older one')}.` : '.'}
          </p>
          <Button look="primary" shortcut="W" onClick={() => setWriting(true)}>
            Write them together…
          </Button>
        </div>
      )}
      {fragments.length + older === 0 && cards.every(({ isPending }) => !isPending) && (
        <Empty title="All written" lead="Everything that you promoted is in your notes." />
      )}
      <FragmentList fragments={fragments} />
      {isWriting && <TogetherDialog fragments={fragments} onClose={() => setWriting(false)} />}
    </>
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
