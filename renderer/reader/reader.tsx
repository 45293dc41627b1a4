import { useState, type ReactElement } from 'react';
import { useQuery } from '../client/queries.ts';
import { Dialog } from '../kit/dialog.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Pane, type Place } from './pane.tsx';
import './reader.css';

/** Notes that are read side by side. */
export interface Spread {
  /** Needed where there are several to choose from. */
  readonly name?: string;
  readonly places: readonly Place[];
}

interface ReaderProps {
  readonly spreads: readonly Spread[];
  /** The index of the spread that it opens at. */
  readonly first?: number;
  readonly onClose: () => void;
}

/** Shows any notes whole, each scrolled to its quote, for as long as it is rendered. */
export function Reader({ spreads, first = 0, onClose }: ReaderProps): ReactElement {
  const [followed, follow] = useState<Place | null>(null);
  return (
    <Dialog title="Reading" closeKey="space" onClose={onClose}>
      <Spreads spreads={spreads} first={first} onFollow={follow} />
      {followed && <Reader spreads={[{ places: [followed] }]} onClose={() => follow(null)} />}
    </Dialog>
  );
}

interface SpreadsProps extends Required<Omit<ReaderProps, 'onClose'>> {
  readonly onFollow: (place: Place) => void;
}

function Spreads({ spreads, first, onFollow }: SpreadsProps): ReactElement {
  const [wanted, turnTo] = useState(first);
  const at = Math.min(wanted, spreads.length - 1);
  const all = spreads.flatMap(({ places }) => places);
  // All are asked for at once, so that their folder is read once.
  const { data: pages, error } = useQuery('readPages', {
    places: all.map(({ folder, path, id, quote }) => ({ folder, path, id, line: quote?.line ?? 1 })),
  });
  useShortcuts({
    arrowleft: at > 0 && (() => turnTo(at - 1)),
    arrowright: at < spreads.length - 1 && (() => turnTo(at + 1)),
  });

  return (
    <>
      {spreads.length > 1 && (
        <nav className="spreads" aria-label="The notes between them">
          {spreads.map(({ name }, index) => (
            <button
              key={index}
              type="button"
              className="page-link"
              aria-current={index === at && 'page'}
              onClick={() => turnTo(index)}
            >
              {name}
            </button>
          ))}
          <span aria-hidden>
            <kbd>←</kbd> <kbd>→</kbd>
          </span>
        </nav>
      )}
      <div className="panes" key={at}>
        {spreads[at]?.places.map((place, index) => (
          <Pane
            key={index}
            place={place}
            number={index + 1}
            opened={error === null ? pages?.[all.indexOf(place)] : { note: null, refusal: error }}
            onFollow={onFollow}
          />
        ))}
      </div>
    </>
  );
}
