import type { ReactElement } from 'react';
import { outcomeOf } from '../../app/contract/fragment-wording.ts';
import type { Morning } from '../../app/contract/fragment.ts';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Star } from '../kit/star.tsx';
import { isWaiting } from './use-morning.ts';

/** More marks than this would not fit the narrowest window. */
const MOST_MARKS = 12;

interface FolioProps {
  readonly morning: Morning;
  /** The morning's cards, and the one in view even if it is no longer among them. */
  readonly ids: readonly number[];
  /** The card in view; one past the last is the morning's end. */
  readonly position: number;
  readonly onTurn: (position: number) => void;
}

/** Where the reader is in the morning: a mark for each card, which turns to a star when it is promoted. */
export function Folio({ morning, ids, position, onTurn }: FolioProps): ReactElement {
  const fragments = ids.map((id) => morning.fragments.find((each) => each.id === id));
  const previous = (): void => onTurn(position - 1);
  const next = (): void => onTurn(position + 1);
  useShortcuts({ arrowleft: previous, k: previous, arrowright: next, j: next });

  return (
    <nav className="folio" aria-label="Cards">
      <Button look="quiet" aria-label="Previous card" disabled={position === 0} onClick={previous}>
        ‹
      </Button>
      {fragments.length > MOST_MARKS ? (
        <span className="hint">
          {Math.min(position + 1, fragments.length)} of {fragments.length}
        </span>
      ) : (
        fragments.map((fragment, index) => (
          <button
            key={ids[index]}
            type="button"
            className="folio-mark"
            data-waiting={(fragment && isWaiting(morning, fragment)) || undefined}
            aria-label={`Card ${index + 1} of ${fragments.length}`}
            aria-description={(fragment && outcomeOf(fragment)) ?? undefined}
            aria-current={index === position}
            onClick={() => onTurn(index)}
          >
            {fragment?.verdict === 'promoted' ? <Star /> : <span className="dot" />}
          </button>
        ))
      )}
      <Button look="quiet" aria-label="Next card" disabled={position === fragments.length} onClick={next}>
        ›
      </Button>
    </nav>
  );
}
