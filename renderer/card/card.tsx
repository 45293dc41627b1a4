import { useQuery as useCachedQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { folderNames } from '../../app/contract/folder-names.ts';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { CheckAnswer, OutsideCheck } from '../check/outside-check.tsx';
import { queryFor, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { openNote } from '../kit/links.tsx';
import { clearMessage } from '../kit/messages.tsx';
import { Empty } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Reader } from '../reader/reader.tsx';
import './card.css';
import { viewOf } from './kinds/view.ts';
import { ReadSpread, spreadsOf } from './spreads.ts';

interface CardProps<Shown> {
  readonly fragment: Shown;
  /** Said above the card, such as that it was put off before. */
  readonly notice?: string;
}

/** What every kind of card has round its face: where it is from, and the way into its notes. */
function Card({ fragment, notice }: CardProps<Fragment>): ReactElement {
  const notes = joinedNotes(fragment);
  const [spread, read] = useState<number | null>(null);
  useShortcuts({
    ...Object.fromEntries(notes.map((note, index) => [index + 1, () => openNote(note)])),
    space: notes.length > 0 && (() => read(0)),
  });
  const folders = useQuery('status').data?.folders.map(({ path }) => path) ?? [];
  const names = folders.length > 1 ? folderNames(folders) : undefined;
  const origins = new Set(notes.flatMap(({ folder }) => names?.get(folder) ?? []));
  const { label, face } = viewOf(fragment);

  return (
    <article className="card" tabIndex={-1} aria-label={label} data-verdict={fragment.verdict}>
      {(notice !== undefined || origins.size > 0) && (
        <p className="origin hint">
          {notice && <strong>{notice}</strong>}
          {origins.size > 0 && <bdi>From {new Intl.ListFormat('en-GB').format(origins)}</bdi>}
        </p>
      )}
      <ReadSpread value={read}>{face}</ReadSpread>
      {fragment.check && <CheckAnswer check={fragment.check} />}
      <div className="row card-tools">
        {' '}
        {notes.length > 0 && (
          <Button look="quiet" shortcut="Space" onClick={() => read(0)}>
            {['Read the note', 'Read both notes'][notes.length - 1] ?? 'Read the notes'}
          </Button>
        )}
        <OutsideCheck id={fragment.id} />
      </div>
      {spread !== null && <Reader spreads={spreadsOf(fragment)} first={spread} onClose={() => read(null)} />}
    </article>
  );
}

/** A fragment as it is now, whatever has become of it. Null once it may not be shown; undefined until known. */
export function useFragment(id: number | null): Fragment | null | undefined {
  return useCachedQuery({ ...queryFor('fragment', { id }), enabled: id !== null }).data;
}

/** The card in view or, once its fragment may not be shown, a blank that keeps its place. */
export function HeldCard({ fragment, notice }: CardProps<Fragment | null>): ReactElement {
  const isLeftOut = fragment === null;
  useEffect(() => {
    // The last message may name one of its notes.
    if (isLeftOut) clearMessage();
  }, [isLeftOut]);

  if (fragment) return <Card fragment={fragment} notice={notice} />;
  return (
    <article className="card" tabIndex={-1} aria-label="A card that is left out">
      <Empty
        title="This card is left out"
        lead="One of its notes is now excluded, so Lull shows none of it."
      />
    </article>
  );
}
