import type { ReactElement } from 'react';
import type { Opening } from '../../app/contract/cycle.ts';
import { useQuery } from '../client/queries.ts';

export function MorningOpening({ date }: { readonly date: string }): ReactElement | null {
  const { data: opening } = useQuery('opening', { date });
  return opening ? <OpeningText opening={opening} /> : null;
}

export function OpeningText({ opening: { text, model } }: { readonly opening: Opening }): ReactElement {
  return (
    <p className="opening">
      <bdi>{text}</bdi> {model !== null && <span className="label by-model">Written by a model</span>}
    </p>
  );
}
