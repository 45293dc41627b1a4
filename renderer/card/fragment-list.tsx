import type { ReactElement, ReactNode } from 'react';
import { outcomeOf, describeCard } from '../../app/contract/fragment-wording.ts';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Star } from '../kit/star.tsx';
import { dayOf } from '../kit/wording.ts';
import { useOpenFragment } from './fragment-dialog.tsx';
import './fragment-list.css';
import { viewOf } from './kinds/view.ts';

interface FragmentListProps {
  readonly fragments: readonly Fragment[];
  /** What to show under a fragment's heading, where the usual sentence will not do. */
  readonly excerpt?: (fragment: Fragment) => ReactNode;
}

/** Fragments in brief. Each opens as a card. */
export function FragmentList({ fragments, excerpt }: FragmentListProps): ReactElement {
  const open = useOpenFragment();
  return (
    <ul className="fragments">
      {fragments.map((fragment) => (
        <li key={fragment.id}>
          <button type="button" onClick={() => open(fragment)}>
            {fragment.verdict === 'promoted' && <Star />}
            <span className="heading">{viewOf(fragment).heading}</span>
            <span className="excerpt">{excerpt?.(fragment) ?? summaryOf(fragment)}</span>
            <span className="hint">{factsOf(fragment).filter(Boolean).join(' · ')}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function summaryOf(fragment: Fragment): ReactNode {
  return fragment.remark ? <q dir="auto">{fragment.remark}</q> : viewOf(fragment).summary;
}

function factsOf(fragment: Fragment): (string | null)[] {
  return [
    describeCard(fragment).name,
    `dreamt ${dayOf(fragment.createdMs)}`,
    outcomeOf(fragment)?.toLowerCase() ?? 'unanswered',
    fragment.written && 'written down',
  ];
}
