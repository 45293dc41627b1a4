import { useQuery as useCachedQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { messageOf } from '../../app/contract/errors.ts';
import { folderName } from '../../app/contract/folder-names.ts';
import type { Input } from '../../app/contract/ipc.ts';
import { TIDY_WORDING, type ShownItem, type TidyChoice } from '../../app/contract/tidy.ts';
import { ItemCheckAnswer, OutsideCheck } from '../check/outside-check.tsx';
import { ask } from '../client/ask.ts';
import { queryFor, useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { say } from '../kit/messages.tsx';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Reader } from '../reader/reader.tsx';
import { ApplyDialog, Choices } from '../tidy/apply-dialog.tsx';
import { Evidence } from '../tidy/changes.tsx';
import { spreadsOf } from '../tidy/item-list.tsx';
import { Gathering, TroubledMorning } from './quiet-morning.tsx';
import './repairs.css';

interface RepairsProps {
  readonly ids: readonly string[];
  readonly onDone: () => void;
}

/** The morning's tidy items, one at a time, before its cards. */
export function Repairs({ ids, onDone }: RepairsProps): ReactElement {
  const { data: items, error, refetch } = useCachedQuery(queryFor('repairs', { ids }));
  const [position, setPosition] = useState(0);
  // It leaves the reply when it is settled, and stays in view so that this can be undone.
  const [settled, setSettled] = useState<ShownItem>();
  const item = settled ?? items?.find(({ id }) => ids.indexOf(id) >= position);
  const isOver = items !== undefined && !item;
  useEffect(() => {
    if (isOver) onDone();
  }, [isOver, onDone]);

  if (error) return <TroubledMorning error={messageOf(error)} onRetry={() => void refetch()} />;
  if (!item) return <Gathering title="Gathering this morning" />;
  return (
    <Repair
      key={item.id}
      item={item}
      place={`${ids.indexOf(item.id) + 1} of ${ids.length}`}
      onSettled={() => setSettled(item)}
      onUndone={() => refetch().then(() => setSettled(undefined))}
      onNext={() => {
        setSettled(undefined);
        setPosition(ids.indexOf(item.id) + 1);
      }}
    />
  );
}

const OUTCOMES = {
  applied: 'Done.',
  dismissed: 'It stays away until its text changes.',
  later: 'Put off until tomorrow.',
};

interface RepairProps {
  readonly item: ShownItem;
  readonly place: string;
  readonly onSettled: () => void;
  readonly onUndone: () => Promise<void>;
  readonly onNext: () => void;
}

function Repair({ item, place, onSettled, onUndone, onNext }: RepairProps): ReactElement {
  const { id, key, type, why, evidence, choices } = item;
  const { run, busy, error } = useAction();
  const [outcome, setOutcome] = useState<keyof typeof OUTCOMES>();
  const [previewed, setPreviewed] = useState<TidyChoice>();
  const [isReading, setReading] = useState(false);
  const card = useRef<HTMLElement>(null);
  // Left on a button that has gone, or was clicked, focus would take the Enter that is meant for "Next".
  useEffect(() => card.current?.focus({ preventScroll: true }), [outcome]);

  async function settle(as: keyof typeof OUTCOMES, work: Promise<unknown>): Promise<void> {
    await work;
    onSettled();
    setOutcome(as);
  }
  const apply = (chosen: Input<'applyItems'>): Promise<void> => settle('applied', ask('applyItems', chosen));
  const dismiss = (): void => run(() => settle('dismissed', ask('dismissItem', { id, key })));
  const later = (): void => run(() => settle('later', ask('putOffItem', { id, isLater: true })));
  const choose = (choice: TidyChoice): void => (choice.changes.length > 0 ? setPreviewed(choice) : dismiss());
  const undo = (): void =>
    run(async () => {
      if (outcome === 'later') await ask('putOffItem', { id, isLater: false });
      else say((await ask('undo', { id })).message);
      await onUndone();
      setOutcome(undefined);
    });
  const [isOpen, isSettled] = [!busy && !outcome, !busy && outcome !== undefined];
  useShortcuts({
    d: isOpen && dismiss,
    l: isOpen && later,
    space: isOpen && (() => setReading(true)),
    enter: isSettled ? onNext : isOpen && (() => setPreviewed(choices[0])),
    u: isSettled && undo,
    'mod+z': isSettled && undo,
    arrowright: onNext,
    j: onNext,
  });

  const { title, lead } = TIDY_WORDING[type];
  return (
    <div className="morning repair">
      <h1 className="unseen">This morning</h1>
      <div className="leaf">
        <article ref={card} className="card" tabIndex={-1} aria-label={`Deep sleep: ${title}`}>
          <p className="origin hint">
            <strong>Deep sleep · {title}</strong>
            <bdi>{type === 'conflict' ? `From ${folderName(item.folder)} · ${place}` : place}</bdi>
          </p>
          <h2>{lead}</h2>
          <p className="soft" dir="auto">
            {why}
          </p>
          <Evidence evidence={evidence} />
          <ItemCheckAnswer id={id} />
        </article>
        <Problem message={error} />
        {outcome ? (
          <div className="row">
            <p role="status">{OUTCOMES[outcome]}</p>
            <Button look="quiet" shortcut="U" disabled={busy} onClick={undo}>
              Undo
            </Button>
            <Button look="primary" shortcut="Enter" onClick={onNext}>
              Next
            </Button>
          </div>
        ) : (
          <>
            <Choices choices={choices} onChoose={choose} />
            <div className="row">
              {choices.length === 1 && (
                <Button look="primary" shortcut="Enter" onClick={() => setPreviewed(choices[0])}>
                  Preview
                </Button>
              )}
              <Button look="quiet" shortcut="Space" onClick={() => setReading(true)}>
                Read
              </Button>
              <OutsideCheck id={id} />
              <Button look="quiet" shortcut="D" disabled={busy} onClick={dismiss}>
                Dismiss
              </Button>
              <Button look="quiet" shortcut="L" disabled={busy} onClick={later}>
                Later
              </Button>
              <Button look="quiet" shortcut="J" onClick={onNext}>
                Skip
              </Button>
            </div>
          </>
        )}
      </div>
      {isReading && <Reader spreads={spreadsOf(item)} onClose={() => setReading(false)} />}
      {previewed && !outcome && (
        <ApplyDialog
          items={[item]}
          opening={previewed}
          apply={apply}
          onClose={() => setPreviewed(undefined)}
        />
      )}
    </div>
  );
}
