import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { FragmentList } from '../card/fragment-list.tsx';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { openNote } from '../kit/links.tsx';
import { Page, Problem } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { layOutMap, type StarMap } from './map-layout.ts';
import { NothingPromoted } from './promoted-page.tsx';
import { StarChart } from './star-chart.tsx';

/** As many as are laid out at once and can still be read. The rest are a click away. */
const FIRST_LIMIT = 40;

export function MapPage(): ReactElement {
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const { data, error } = useQuery('promoted', { limit });
  const total = data?.total ?? 0;

  const lead = total > 0 && (
    <>
      The notes that you have joined. Pick one to see its bridges.{' '}
      {total > limit && (
        <>
          These are the latest {limit};{' '}
          <Button look="link" onClick={() => setLimit(total)}>
            show all {total.toLocaleString('en')}
          </Button>
        </>
      )}
    </>
  );
  return (
    <Page title="Map" lead={lead}>
      <Problem message={error} />
      {data?.total === 0 && <NothingPromoted />}
      {data && total > 0 && <PromotedMap fragments={data.fragments} />}
    </Page>
  );
}

function PromotedMap({ fragments }: { readonly fragments: readonly Fragment[] }): ReactElement {
  const map = useStarMap(fragments);
  const [pickedId, pick] = useState<number | null>(null);
  const picked = fragments.flatMap(joinedNotes).find(({ id }) => id === pickedId);
  // A note that has left the map must not spring open if it comes back.
  if (pickedId !== null && !picked) pick(null);
  return (
    <>
      {map ? (
        <StarChart map={map} onPick={({ id }) => pick(id)} />
      ) : (
        <p className="soft">Drawing {count(fragments.length, 'bridge')}…</p>
      )}
      {picked && (
        <Dialog title={picked.title} onClose={() => pick(null)}>
          <FragmentList
            fragments={fragments.filter((each) => joinedNotes(each).some(({ id }) => id === picked.id))}
          />
          <Button onClick={() => openNote(picked)}>Open the note</Button>
        </Dialog>
      )}
    </>
  );
}

/** Lays the map out again only when its bridges or their names change, so that the user's view of it stays put. */
function useStarMap(fragments: readonly Fragment[]): StarMap | null {
  const [drawn, setDrawn] = useState<{ readonly of: string; readonly map: StarMap | null }>();
  const bridges = JSON.stringify(
    fragments.map((each) => joinedNotes(each).map(({ id, title }) => [id, title])),
  );
  const draw = useEffectEvent((signal: AbortSignal) => layOutMap(fragments, signal));

  useEffect(() => {
    const stopped = new AbortController();
    void draw(stopped.signal).then((map) => map && setDrawn({ of: bridges, map }));
    return () => stopped.abort();
  }, [bridges]);

  return drawn?.of === bridges ? drawn.map : null;
}
