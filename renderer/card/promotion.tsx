import { useState, type ReactElement, type ReactNode } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import type { Answer } from './triage.ts';
import { choicesFor, WriteDialog } from './write-dialog.tsx';

interface OffersProps {
  readonly fragment: Fragment;
  /** Something about the card is being saved, which a preview has to wait for. */
  readonly isSaving: boolean;
  readonly onAnswer: (answer: Answer) => void;
  /** The last button of the row. */
  readonly children: ReactNode;
}

/** A promoted card's ways into the notes. Each opens its preview. */
export function Offers({ fragment, isSaving, onAnswer, children }: OffersProps): ReactElement {
  const { data: ways, error } = useQuery('waysToWrite', { id: fragment.id });
  const [chosenKey, choose] = useState<string | null>(null);
  const choices = choicesFor(fragment, ways);
  // C is the thought's key here, so a third note is chosen in the dialog.
  useShortcuts(
    Object.fromEntries(
      choices.flatMap(({ key }) => (key === 'C' ? [] : [[key.toLowerCase(), () => choose(key)]])),
    ),
  );
  const firstLink = choices.find(({ way }) => way === 'beside');
  const isKnown = ways !== undefined || error !== null;

  return (
    <div className="row offers-to-write">
      <p className="outcome">
        <strong>Promoted.</strong> {ways?.isLinked && 'You have linked these already.'}
      </p>
      {choices
        .filter((choice) => isKnown && (choice.way !== 'beside' || choice === firstLink))
        .map(({ key, way, name }) => (
          <Button key={key} shortcut={key} onClick={() => choose(key)}>
            {way === 'beside' ? 'Link' : name}
          </Button>
        ))}
      {children}
      {chosenKey !== null && (
        <WriteDialog
          fragment={fragment}
          choices={choices}
          chosenKey={chosenKey}
          isSaving={isSaving}
          onChoose={choose}
          onAnswer={onAnswer}
        />
      )}
    </div>
  );
}

interface WrittenProps {
  readonly fragment: Fragment;
  readonly written: NonNullable<Fragment['written']>;
  readonly children: ReactNode;
}

/** What was put into the notes: the line, if it was only one, and otherwise the thought. */
export function Written({
  fragment: { remark },
  written: { path, text },
  children,
}: WrittenProps): ReactElement {
  const isLine = !text.includes('\n');
  return (
    <>
      {(isLine || remark) && (
        <p className="written" dir="auto">
          {isLine ? <code>{text}</code> : <q>{remark}</q>}
        </p>
      )}
      <div className="row">
        <p className="outcome anywhere">
          <strong>Promoted.</strong> Written in <bdi>{path}</bdi>
        </p>
        {children}
      </div>
    </>
  );
}
