import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { queryFor } from '../client/queries.ts';
import { openNote } from '../kit/links.tsx';
import { clearMessage } from '../kit/messages.tsx';
import { Empty } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import './card.css';
import { viewOf } from './kinds/view.ts';

function Card({ fragment }: { readonly fragment: Fragment }): ReactElement {
  useShortcuts(
    Object.fromEntries(joinedNotes(fragment).map((note, index) => [index + 1, () => openNote(note)])),
  );
  const { label, face } = viewOf(fragment);
  return (
    <article className="card" tabIndex={-1} aria-label={label} data-verdict={fragment.verdict}>
      {face}
    </article>
  );
}

/** A fragment as it is now, whatever has become of it. Null once it may not be shown; undefined until known. */
export function useFragment(id: number | null): Fragment | null | undefined {
  return useQuery({ ...queryFor('fragment', { id }), enabled: id !== null }).data;
}

/** The card in view or, once its fragment may not be shown, a blank that keeps its place. */
export function HeldCard({ fragment }: { readonly fragment: Fragment | null }): ReactElement {
  const isLeftOut = fragment === null;
  useEffect(() => {
    // The last message may name one of its notes.
    if (isLeftOut) clearMessage();
  }, [isLeftOut]);

  if (fragment) return <Card fragment={fragment} />;
  return (
    <article className="card" tabIndex={-1} aria-label="A card that is left out">
      <Empty
        title="This card is left out"
        lead="One of its notes is now excluded, so Lull shows none of it."
      />
    </article>
  );
}
