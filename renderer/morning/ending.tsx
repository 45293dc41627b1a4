import { useState, type ReactElement } from 'react';
import type { Fragment, Morning } from '../../app/contract/fragment.ts';
import { FragmentList } from '../card/fragment-list.tsx';
import { viewOf } from '../card/kinds/view.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { goTo } from '../kit/navigation.ts';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Star } from '../kit/star.tsx';
import { count, spelledOut } from '../kit/wording.ts';
import { DiaryLink } from '../model/diary-link.tsx';
import { OfferSentenceModel } from '../model/sentence-model.tsx';
import { Horizon } from './frontispiece.tsx';
import { LeaveSample } from './leave-sample.tsx';
import { Recall } from './recall.tsx';
import { isWaiting } from './use-morning.ts';

interface EndingProps {
  readonly morning: Morning;
  /** Midnight has passed, so there is a newer morning to open. */
  readonly isPast: boolean;
  readonly onTurn: (id: number) => void;
  readonly onMore: () => Promise<void>;
}

export function Ending({ morning, isPast, onTurn, onMore }: EndingProps): ReactElement {
  const [isFetching, setFetching] = useState(false);
  const { data: opening } = useQuery('opening', { date: morning.date });
  const waiting = morning.fragments.filter((each) => isWaiting(morning, each));
  const promoted = morning.fragments.filter(({ verdict }) => verdict === 'promoted');
  const [firstWaiting] = waiting;
  // A card that arrives while the user is here does not take this offer away.
  const [wasFinished] = useState(!firstWaiting);
  const offersMore = morning.hasMore && (wasFinished || !firstWaiting);

  const more = (): void => {
    setFetching(true);
    void onMore().finally(() => setFetching(false));
  };
  const goBack = firstWaiting && (() => onTurn(firstWaiting.id));
  const openToday = isPast && !goBack && (() => goTo('morning'));
  useShortcuts({ m: offersMore && !isFetching && more, enter: goBack ?? openToday });

  return (
    <section className="frontispiece" tabIndex={-1} aria-labelledby="ending">
      <Horizon sky="dawn" />
      <h2 id="ending">
        {goBack
          ? spelledOut(`${count(waiting.length, 'card is', 'cards are')} still waiting`)
          : 'That is all for this morning'}
      </h2>
      <p className="lead">{countsInWords(morning)}</p>
      {promoted.length > 0 && (
        <ul className="kept" aria-label="Promoted this morning">
          {promoted.map((fragment) => (
            <li key={fragment.id}>
              <Star />
              <button type="button" className="note-link" onClick={() => onTurn(fragment.id)}>
                {viewOf(fragment).heading}
              </button>
            </li>
          ))}
        </ul>
      )}
      <Recall date={morning.date} />
      <div className="row">
        {goBack && (
          <Button look="primary" shortcut="Enter" onClick={goBack}>
            Go back
          </Button>
        )}
        {openToday && (
          <Button look="primary" shortcut="Enter" onClick={openToday}>
            Open today’s morning
          </Button>
        )}
        {!goBack && !isPast && <LeaveSample />}
        {offersMore && (
          <Button shortcut="M" disabled={isFetching} onClick={more}>
            Show more
          </Button>
        )}
        <Culled fragments={morning.culled} />
      </div>
      {!goBack && !isPast && (
        <p className="hint">
          {morning.hasMore ? 'You can close the window.' : 'No other pair is good enough yet.'} Lull dreams
          again while you are away.
        </p>
      )}
      <DiaryLink date={morning.date} />
      {opening && (
        <Button look="link" onClick={() => goTo('night')}>
          See how last night went
        </Button>
      )}
      <OfferSentenceModel />
    </section>
  );
}

/** The pairs that a model kept out of the morning, which can still be read and judged. */
export function Culled({ fragments }: { readonly fragments: readonly Fragment[] }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {fragments.length > 0 && (
        <Button onClick={() => setOpen(true)}>
          {count(fragments.length, 'more pair')} that the model set aside
        </Button>
      )}
      {isOpen && (
        <Dialog title="Set aside by the model" onClose={() => setOpen(false)}>
          <p className="soft">A model can be wrong. Open a pair to judge it yourself.</p>
          <FragmentList fragments={fragments} />
        </Dialog>
      )}
    </>
  );
}

function countsInWords({ fragments, laterIds }: Morning): string {
  const given = (verdict: Fragment['verdict']): number =>
    fragments.filter((each) => each.verdict === verdict).length;
  const parts = [
    [given('promoted'), 'promoted'],
    [given('dismissed'), 'dismissed'],
    [laterIds.length, 'put off until tomorrow'],
  ] as const;
  const told = parts.filter(([amount]) => amount > 0).map((part) => part.join(' '));
  return told.length > 0 ? spelledOut(`${told.join(', ')}.`) : 'There is no hurry.';
}
