import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { FragmentList } from '../card/fragment-list.tsx';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { openNote } from '../kit/links.tsx';
import { Page, Problem } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { Reader } from '../reader/reader.tsx';
import { layOutMap, placeOf, type MapNote, type StarMap } from './map-layout.ts';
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
      The pairs that you promoted, among your own links. Pick a star to see its cards.{' '}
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

interface MapProps {
  readonly fragments: readonly Fragment[];
}

function PromotedMap({ fragments }: MapProps): ReactElement {
  const [pickedPlace, pick] = useState<string | null>(null);
  const picked = fragments.flatMap(joinedNotes).find((note) => placeOf(note) === pickedPlace);
  // A note that has left the map must not spring open if it comes back.
  if (pickedPlace !== null && !picked) pick(null);
  // The map is laid out again only when what it shows changes, so that the user's view of it stays put.
  const bridges = JSON.stringify(
    fragments.map((each) => joinedNotes(each).map(({ path, title }) => [path, title])),
  );
  return (
    <>
      <Sky key={bridges} fragments={fragments} onPick={(note) => pick(placeOf(note))} />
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

/** A promoted note is picked. Any other opens for reading. */
function Sky({ fragments, onPick }: MapProps & { readonly onPick: (note: MapNote) => void }): ReactElement {
  const { data, error } = useQuery('surroundings', { limit: fragments.length });
  const [map, setMap] = useState<StarMap | null>(null);
  const [read, setRead] = useState<MapNote | null>(null);
  const isKnown = data !== undefined || error !== null;
  const draw = useEffectEvent((signal: AbortSignal) => layOutMap(fragments, data ?? [], signal));

  useEffect(() => {
    const stopped = new AbortController();
    if (isKnown) void draw(stopped.signal).then((drawn) => drawn && setMap(drawn));
    return () => stopped.abort();
  }, [data, isKnown]);

  if (!map) return <p className="soft drafting">Drawing {count(fragments.length, 'bridge')}…</p>;
  return (
    <>
      <Problem message={error} />
      <StarChart map={map} onPick={({ note, degree }) => (degree > 0 ? onPick(note) : setRead(note))} />
      {read && <Reader spreads={[{ places: [read] }]} onClose={() => setRead(null)} />}
    </>
  );
}
