import type { ReactElement, ReactNode } from 'react';
import type { Fragment } from '../../app/contract/fragment.ts';
import { Star } from '../kit/star.tsx';
import { dayOf } from '../kit/wording.ts';
import { IDEA_NAMES, LANES, outcomeOf } from './describe.ts';
import { useOpenFragment } from './fragment-dialog.tsx';
import './fragment-list.css';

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
            <span className="heading">
              <Heading fragment={fragment} />
            </span>
            <span className="excerpt">{excerpt?.(fragment) ?? <Sentence fragment={fragment} />}</span>
            <span className="hint">{factsOf(fragment).filter(Boolean).join(' · ')}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Heading({ fragment }: { readonly fragment: Fragment }): ReactElement {
  if (fragment.kind !== 'resonance') return <bdi>{fragment.text}</bdi>;
  return (
    <>
      <bdi>{fragment.fromNote.title}</bdi> <span className="and">&</span> <bdi>{fragment.toNote.title}</bdi>
    </>
  );
}

function Sentence({ fragment }: { readonly fragment: Fragment }): ReactNode {
  if (fragment.remark) return <q dir="auto">{fragment.remark}</q>;
  if (fragment.kind !== 'resonance') return <span className="by-model">Written by a model</span>;
  const { opinion, receipts } = fragment;
  if (!opinion || opinion.keep) return receipts.why;
  return (
    <>
      <span className="by-model">The model’s doubt:</span> <bdi>{opinion.sentence}</bdi>
    </>
  );
}

function factsOf(fragment: Fragment): (string | null)[] {
  return [
    fragment.kind === 'resonance' ? LANES[fragment.lane].name : IDEA_NAMES[fragment.kind],
    `dreamt ${dayOf(fragment.createdMs)}`,
    outcomeOf(fragment)?.toLowerCase() ?? 'unanswered',
    fragment.written && (fragment.kind === 'resonance' ? 'link written' : 'saved as a note'),
  ];
}
